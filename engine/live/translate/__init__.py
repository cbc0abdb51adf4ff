"""Turns a checked DuckDB query into one that gives the same rows on a server."""
