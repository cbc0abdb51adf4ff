"""Choosing a chart, reading what was asked of it, and reducing many rows to few points."""
