"""What every cog and screen is built from."""
