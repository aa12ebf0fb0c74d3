"""What the kinds that have moving parts are built from."""
