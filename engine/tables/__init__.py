"""Reading tables from files, and what is known about them."""
