"""Many games, played on all cores. `plan` divides them, `workers` plays them, and `joining` makes one report."""
