"""Turns MPF's slides and widgets into the slides of a dot-matrix display."""
