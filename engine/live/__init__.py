"""Tables that stay on a database server: connecting, sampling, copying, and running queries there."""
