"""Why each test failed: rules over a run, its traces and the app's diff."""
