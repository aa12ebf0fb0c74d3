"""The dot-matrix display: what the game tells it, and how that is drawn."""
