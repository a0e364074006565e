"""What each transaction pays. A wrong match hides a missing document, so doubt is never a match."""
