"""What each Playwright test of a project does."""
