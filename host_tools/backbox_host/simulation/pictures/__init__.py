"""Drawings of a machine's table, and the page that plays a run back on one."""
