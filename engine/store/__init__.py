"""What a workspace keeps between runs, apart from its tables."""
