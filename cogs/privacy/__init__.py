"""/privacy: downloading and erasing data."""
