"""Finds mistakes in the parts of the rules that `setup` does not run."""
