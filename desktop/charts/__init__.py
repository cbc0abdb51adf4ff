"""Draws charts. A picture paints itself on any QPainter, so the window, an image and a PDF page get the same one."""
