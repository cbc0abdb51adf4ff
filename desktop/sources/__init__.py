"""The list of sources, and the preview in which an import is checked and corrected."""
