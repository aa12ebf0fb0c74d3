"""Plays a machine that has no `[table]`. Balls move through its devices as on a table, and between them by chance."""
