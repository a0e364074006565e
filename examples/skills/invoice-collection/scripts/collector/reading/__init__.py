"""From a file to an invoice's fields, or to the reason why it has none."""
