"""The Discord surface: one cog for each feature, with its screens beside it."""
