"""The life of a skill: writing, checking, installing, evaluating and releasing it."""
