"""What is done to the firmware to make it fit a Pico's heap. A Pico 2 needs none of it."""
