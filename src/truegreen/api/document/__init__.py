"""Swagger 2.0 and OpenAPI 3 documents as one set of records."""
