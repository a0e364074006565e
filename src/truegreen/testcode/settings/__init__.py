"""What decides which tests run, and how patiently: config files and CI commands."""
