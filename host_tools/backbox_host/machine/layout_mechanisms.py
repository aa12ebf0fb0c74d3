"""The parts of a `[table]` that take a ball off the playfield. `layout` has the units.

Paths (ramps, wireforms and subways) have names of their own, and a lock has its ball device's. A `to` names one.
"""

from backbox_host.machine.kinds.ball_devices import Lock as Lock
from backbox_host.machine.kinds.diverters import DiverterBlade as DiverterBlade
from backbox_host.machine.kinds.magnets import MagnetCore as MagnetCore
from backbox_host.machine.kinds.motors import Carriage as Carriage
from backbox_host.machine.kinds.servos import ServoArm as ServoArm
from backbox_host.machine.kinds.up_posts import RisingPost as RisingPost
from backbox_host.machine.layout import Opto as Opto
from backbox_host.machine.layout import Path as Path
from backbox_host.machine.layout import Ramp as Ramp
from backbox_host.machine.layout import Subway as Subway
from backbox_host.machine.layout import Wireform as Wireform
