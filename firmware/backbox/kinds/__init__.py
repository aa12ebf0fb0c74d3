"""One module for each kind of device, named after its section of the machine file. See `core/device.py`."""
