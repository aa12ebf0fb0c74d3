"""What to wire: the reference circuit, the circuit boards, and a machine's own sheets."""
