"""API tests from an OpenAPI document: reading it, writing a suite, checking one, and measuring a run."""
