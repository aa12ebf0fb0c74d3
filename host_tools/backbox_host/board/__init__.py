"""Building for a board, and talking to it."""
