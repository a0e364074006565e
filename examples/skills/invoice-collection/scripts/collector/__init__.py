"""The parts of invoices.py. references/extending.md is their map."""
