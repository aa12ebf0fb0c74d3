"""The older name of `custom_code`."""

from backbox_host.mpf.modes.carriers.custom_code import SETTINGS, carry

__all__ = ["SETTINGS", "carry"]
