"""The benchmark behind `make bench`. docs/speed.md gives its method."""
