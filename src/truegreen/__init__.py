"""truegreen says why a Playwright run went red. Its public surface is the command line."""

__version__ = "0.1.0"
__all__ = ["__version__"]
