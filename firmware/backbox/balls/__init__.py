"""Where each ball is, and how it is moved on."""
