"""One web page for testing a machine, and the server behind it."""
