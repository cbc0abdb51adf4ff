"""Workspaces, questions and answers."""
