"""What the main loop does for the coils: holds, the queue for the supply, and diagnosis."""
