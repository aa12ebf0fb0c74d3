"""Mission Pinball Framework's configs, imported and exported."""
