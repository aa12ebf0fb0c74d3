"""The simulator: ball -> sensor -> bouncing contact -> firmware -> coil -> flipper -> ball. Millimetres and seconds."""
