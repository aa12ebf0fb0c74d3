"""The dot-matrix display: the checks of its slides, and the art file that its board draws them from."""
