"""Now coil_test.py. This goes once nothing imports it."""

from backbox.game.coil_test import test_coil as test_coil
from backbox.game.coil_test import test_names as test_names
