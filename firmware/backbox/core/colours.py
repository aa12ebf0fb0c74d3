"""The colours that lights can be given by name, as 0xRRGGBB."""

COLOURS = {
    "white": 0xFFFFFF,
    "red": 0xFF0000,
    "orange": 0xFF5000,
    "yellow": 0xFFC000,
    "green": 0x00FF00,
    "cyan": 0x00FFFF,
    "blue": 0x0030FF,
    "purple": 0x9000FF,
    "pink": 0xFF3080,
}
