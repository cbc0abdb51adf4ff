"""The card that shows an answer of any kind, and what can be done with it."""
