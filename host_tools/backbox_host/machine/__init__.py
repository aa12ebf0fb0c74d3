"""Machine files: reading, checking, and compiling to the firmware's tables."""
