"""What a diagnosis needs to know of an API test: the exchange that failed it, and who changed that."""
