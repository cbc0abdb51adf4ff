"""Finds the tables, columns, values, periods and amounts that a question speaks of."""
