"""Mends a candidate query on its syntax tree."""
