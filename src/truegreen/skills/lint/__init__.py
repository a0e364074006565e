"""`skill lint`. Each rule is a function from a skill to remarks."""
