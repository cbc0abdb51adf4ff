"""Puts a query, and what it found, into plain words."""
