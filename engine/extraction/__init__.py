"""Turns documents into a table: a row for each, and a passage behind each cell."""
