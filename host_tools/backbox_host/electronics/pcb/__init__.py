"""The circuit boards: their parts, nets and places. `wiring/kicad_generator` makes a fabricator's files from them."""
