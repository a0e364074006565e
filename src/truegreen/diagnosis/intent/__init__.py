"""The intent rule: does a commit show that this very change was meant? It weighs a message against a hunk."""
