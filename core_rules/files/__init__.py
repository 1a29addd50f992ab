"""Reading and writing game files and character files."""
