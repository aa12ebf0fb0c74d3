"""One module for each kind of device, named for its section: its keys, checks, compilation and MPF mapping.

To add a kind, write a module here with a dataclass that extends `device.Device`. `MachineFile` finds it.
"""
