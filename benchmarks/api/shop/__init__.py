"""A small shop with an OpenAPI 3.1 document, on which API test suites are measured."""
