"""Users' files that are neither machines nor traces, and the care that none is overwritten."""
