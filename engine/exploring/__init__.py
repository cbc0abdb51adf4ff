"""Ways on from an answer or a table that need no model: its filters, its rows, and what to ask next."""
