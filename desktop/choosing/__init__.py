"""Choosing, downloading and importing the language model."""
