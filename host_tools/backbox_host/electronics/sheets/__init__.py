"""A builder's sheets, made from the machine file: pin map, door card, schematics, parts list and harness."""
