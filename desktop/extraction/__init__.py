"""Making a table from documents, and checking its cells against their passages."""
