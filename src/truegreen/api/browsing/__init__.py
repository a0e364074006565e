"""`api list` and `api show`: a document in pieces that fit an agent's context."""
