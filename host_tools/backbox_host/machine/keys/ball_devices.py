"""What the keys of a ball device may be."""

HELD_KINDS = ("saucer", "lock")  # the ball devices whose coil may be a post that is held
HOMES = ("trough", "outhole")
LONGEST_EJECT_HOLD_MS = 5000
