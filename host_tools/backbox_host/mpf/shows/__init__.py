"""MPF's shows, as shows of the machine file and as calls in the rules."""
