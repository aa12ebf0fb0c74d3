"""Sizes that the physics and the pictures share, in millimetres."""

BALL_RADIUS = 13.5
BALL_MASS_KG = 0.08
TOP_SPEED = 8000.0  # a second; no real shot has been measured above 7.6 m/s
WALL_RADIUS = 2.0  # half the thickness of walls, arcs, gates and targets
RUBBER_RADIUS = 5.0  # of a slingshot's edges
BAT_BASE_RADIUS = 11.0
BAT_TIP_RADIUS = 6.0
SAUCER_RADIUS = 17.0
ARM_RADIUS = 3.0  # half the thickness of a servo's arm
SEAT_PITCH = 2 * BALL_RADIUS + 1  # from one ball in a lock to the next
