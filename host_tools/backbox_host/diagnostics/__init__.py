"""Finding faults: the doctor reads a trace, and the console shows a machine live."""
