"""Browsing the data: a grid of any size, sorted and filtered by DuckDB, and the profiles of its columns."""
