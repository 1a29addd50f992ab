"""The games that each server plays, and their versions."""
