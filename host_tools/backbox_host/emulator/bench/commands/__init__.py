"""The benchmark's table of every command, the `cabinet` fixture and the console, each on a usual and a large input."""
