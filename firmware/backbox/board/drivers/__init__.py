"""One module for each thing that the main loop sends to, named after its first word in `[board]`.

Each has `build(table, parts)`. What that returns has `service()`, which does a little work and returns the most scans
that it can wait, and `is_up_to_date()`.
"""
