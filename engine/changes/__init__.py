"""Changing the workspace's copy of a table by asking."""
