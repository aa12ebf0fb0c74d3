"""One module for each kind of device, named for its section: its keys, checks, compilation and MPF mapping.

To add a kind, write a dataclass that extends `device.Device`, and give it a field in `machines.model.MachineFile`.
"""
