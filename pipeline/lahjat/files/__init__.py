"""Lines and tables read from files, and output written to them."""
