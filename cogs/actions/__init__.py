"""/use, the actions on a sheet, and applying what they roll."""
