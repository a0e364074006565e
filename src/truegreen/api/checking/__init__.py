"""`truegreen api check`: holds a suite of API tests to its conventions."""
