"""The built-in pages. Each is a function that lays out items from the state."""
