"""`api coverage`: what a real run exercised, and where the API departs from its document."""
