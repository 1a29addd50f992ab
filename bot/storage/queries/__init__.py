"""Reading and writing rows. Each query is a plain function, run inside a transaction."""
