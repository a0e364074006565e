"""The command line: parse arguments, call one use case, print. Heavy modules load inside their command."""
