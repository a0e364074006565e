"""Running tests again, outside the user's checkout."""
