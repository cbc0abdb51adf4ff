"""Local language models: one interface, two back ends, and how model files are had."""
