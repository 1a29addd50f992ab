"""Cleaning and matching names, reading amounts, and wording numbers and lists."""
