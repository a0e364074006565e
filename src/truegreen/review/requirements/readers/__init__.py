"""Each format of a requirements document, as one list of blocks."""
