"""Writes an MPF game's modes as rules. `project` leads, and each section of a config has its module in `carriers`."""
