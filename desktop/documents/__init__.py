"""Looking at a document."""
