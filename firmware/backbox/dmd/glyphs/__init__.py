"""The built-in fonts as text art. Each strip is a line of characters, then their dots: `#` is lit."""
