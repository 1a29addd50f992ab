"""What is stored, as plain values."""
