"""What every other package stands on: errors, evidence, limits, masking and text."""
