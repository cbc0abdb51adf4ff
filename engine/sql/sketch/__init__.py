"""A query reduced to what it means, so that queries can be compared and mended part by part."""
