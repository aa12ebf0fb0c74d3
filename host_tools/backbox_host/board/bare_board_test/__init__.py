"""`backbox test-board`: measures the firmware on a bare board. The MicroPython that it runs there is in `on_board`."""
