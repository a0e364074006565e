"""`app inspect`: one page in few tokens, with a checked locator for each control."""
