"""The conventions, each a function from a suite's records to remarks."""
