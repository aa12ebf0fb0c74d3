"""One module for each kind of device, named for its section of the machine file.

The module holds the kind's keys, its parts of a `[table]`, its checks, compilation, wiring, tests and MPF mapping. To
add a kind, write a module here with a dataclass that extends `device.Device`: `up_posts` is a short example. Nothing
has to list it, since `machine/registry.py` finds it.

`device`, `feature` and `mechanism` are not kinds. They hold what several kinds share.
"""
