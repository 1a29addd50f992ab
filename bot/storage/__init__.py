"""All of the SQL. Queries are plain functions; `Database` runs them in a transaction."""

import sys

# Alembic imports Mako, which would load 4 MB of syntax highlighters for error pages that are never shown.
# None marks a module as missing, and Mako does without this one.
sys.modules.setdefault("mako.ext.pygmentplugin", None)  # type: ignore[arg-type]
