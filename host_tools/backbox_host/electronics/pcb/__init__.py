"""The circuit boards: their parts, nets and places. `kicad/` makes the files that a fabricator needs from them."""
