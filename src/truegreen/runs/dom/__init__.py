"""A recorded page, and Playwright's selectors evaluated on it."""
