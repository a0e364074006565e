"""From a diagnosis to a proven fix on a branch, a bug report or a note."""
