"""Mechanisms that the main loop runs in plain Python, from the reflex's events."""
