"""Reading documents, searching them and answering from them."""
