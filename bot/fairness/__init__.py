"""What keeps one server or person from holding up the others."""
