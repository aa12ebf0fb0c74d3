"""The keys that every kind of device builds on: sorts of value, switches, coils, lights and the game."""
