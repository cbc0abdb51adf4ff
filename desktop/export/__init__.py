"""Saving charts, answers and rows to files."""
