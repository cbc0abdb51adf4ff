"""Chooses among candidate queries, and says how sure the choice is."""
