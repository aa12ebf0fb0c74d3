"""The pins of the chips that only the matrices use."""

SELECTS_164 = (13, 12, 11, 10, 6, 5, 4, 3)  # for columns 0 to 7. The scan starts at column 7.
COMPARATORS_339 = ((5, 4, 2), (7, 6, 1), (9, 8, 14), (11, 10, 13))  # plus, minus and output
