"""Real balls in random machines, to test the firmware's ball handling against.

The world shares no code with the firmware or the simulator. It sees coil edges and a servo's pulse, and acts only
through switch contacts. The referee alone looks at the firmware's state and events. From `tests/`:

    python -m support.ball_world FIRST LAST [--defects] [-v]

It leaves out what no controller could tell from its switches:

- A weak eject from a device that counts at its entrance, unless a confirming switch, or a next device that only it
  feeds, would miss the ball. A double eject from such a device, a phantom or a rattle on its switch, and two balls that
  cross that switch within 250 ms. A shot that takes its last room while another device has a ball to send there.
- A phantom that outlasts the settling where it is just what a ball would be: on the next free switch of the trough or
  the outhole, in the lane, or in a device that may keep or pass on a ball, while a ball is loose.
- A ball that arrives or falls back later than `eject_ms` less the settling. More than three ejects in a row that fail,
  or seem to because another ball comes in.
- A plunge within 250 ms of the ball's arrival, and a mere touch of the lane's switch that lasts over 150 ms.
- With no lane switch: a slow player while another ball is in play, whose hits would pass for the waiting ball's; more
  than two serves in a turn that come home with no hit; and a drain whose only hits came just after a coil's pulse.
- A playfield switch that shakes more than 40 ms after a coil has fired, and a stray ball on a confirming switch.
- A ball that sticks where no search can free it.
- A hand that takes a ball from where no switch sees it while another such place holds one, that puts a ball where no
  switch sees it, or that keeps one after the door has shut.
- As a defect: a button or a tilt bob, since a dead one is a player who does nothing.

A defect has upset a game if that broke any rule that a sound machine is held to. A fault must then name the switch: as
its subject, or in its detail where some other cause would look just the same. A hang is never excused. The referee
allows for two things that no controller could know:

- A hidden ball. The first two that a dead switch hides are just like balls that stuck, so a wrong count that does no
  other harm upsets a game from the third.
- No ball in sight. A machine whose only ball lies on a dead switch is just like one with no ball, and must not take
  money for a game. It must name the switch.

With no lane switch, a ball that is lost before its first hit is just like one that waits to be plunged. Only a player
can tell, so in a machine that has stood still for 400 s with nothing to plunge, someone presses start.
"""
