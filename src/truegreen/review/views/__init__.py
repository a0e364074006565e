"""A review, and a list of requirements, as people read them."""
