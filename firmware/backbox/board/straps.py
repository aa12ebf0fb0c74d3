"""How the main board says what it is: by four strapped pins of a PCA9536, on the display's I2C bus.

| 3  2: the shunt | 1  0: the revision, less 2 |
"""

from backbox.viper import const

IDENTITY_ADDRESS = const(0x41)
FIRST_REVISION = const(2)
REVISION_BITS = const(3)
SHUNT_SHIFT = const(2)
SHUNTS_MILLIOHMS = (2, 1, 3, 5)
