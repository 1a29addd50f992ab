"""Whole-number formulas: parsing, bounding and compiling them."""
