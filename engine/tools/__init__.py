"""Statistics and other tools, and how they are chosen and called."""
