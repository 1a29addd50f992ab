"""All of the SQL. Queries are plain functions; `Database` runs them in a transaction."""
