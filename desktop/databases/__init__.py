"""Connecting to database servers, copying from them, and asking for their passwords."""
