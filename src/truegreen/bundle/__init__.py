"""A skill's folder and its assets, as typed records. Nothing here runs any of it."""
