"""Gets candidate queries from the model."""
