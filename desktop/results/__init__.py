"""Rows and queries, drawn as charts, grids and highlighted SQL."""
