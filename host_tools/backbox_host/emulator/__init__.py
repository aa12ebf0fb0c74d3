"""The real MicroPython image in an emulated Pico or Pico 2, with a machine wired to its pins."""
