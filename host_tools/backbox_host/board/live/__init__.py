"""Live switches, from a board or from pins on this computer: watching them and recording them."""
