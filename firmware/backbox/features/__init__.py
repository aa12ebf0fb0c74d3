"""What shots, combos, counters and their like are built from."""
