"""One module for each kind of device that the simulator knows, named for its section of the machine file.

To add a kind, write a module here with a class that extends `kind.SimulatedKind`. Both simulators and the pictures
find it. A kind with nothing to move or draw needs no module.
"""
