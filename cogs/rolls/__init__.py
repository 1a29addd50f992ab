"""/roll, a sheet's roll controls, and how /party roll looks."""
