"""/party: forming parties and comparing their members."""
