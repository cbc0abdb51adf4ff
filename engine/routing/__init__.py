"""Decides which way a question is answered, and answers it that way."""
