"""`backbox bench`: each speed target, measured beside its baseline."""
