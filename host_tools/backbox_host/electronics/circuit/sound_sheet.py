"""The sound board, of either kind."""

from backbox_host.electronics.circuit import values as v
from backbox_host.electronics.circuit.drivers import GUARDED
from backbox_host.electronics.circuit.needs import Needs
from backbox_host.electronics.circuit.sheet import Sheet

_PINS = {  # the signal, the supply and the ground on the left, and what is on the right
    "wav_trigger": ("RX", "barrel jack", "GND", "audio out"),
    "dfplayer": ("RX, pin 2", "VCC, pin 1", "GND, pin 7", "SPK1, SPK2"),
}
_SUPPLIES = {"wav_trigger": f"{v.SOUND_SUPPLY}, centre positive", "dfplayer": "5 V"}


def sound(needs: Needs) -> Sheet:
    notes = [f"The sounds are on its {v.SOUND_CARD}. Leave its TX unconnected: nothing is read back.", GUARDED]
    if "dfplayer" in needs.sound_boards:
        notes.append("The DFPlayer's speaker goes between SPK1 and SPK2. Ground neither.")
    sheet = Sheet("Sound board", 23, 2.2 + 5.5 * len(needs.sound_boards), notes)
    for row, kind in enumerate(needs.sound_boards):
        y = 2.6 + 5.5 * row
        *inputs, output = _PINS[kind]
        sheet.box((10, y), 6, 4)
        sheet.text((13, y - 0.4), v.SOUND_BOARDS[kind], "center", 12)
        sources = (f"GP{needs.pins['sound_tx']} sound_tx", _SUPPLIES[kind], "logic ground")
        for line, (source, pin) in enumerate(zip(sources, inputs, strict=True), 1):
            sheet.port((7, y + line), source, "left")
            sheet.text((10.3, y + line), pin)
            sheet.wire((7, y + line), (10, y + line))
        sheet.text((15.8, y + 2), output, "right")
        sheet.wire((16, y + 2), (17.5, y + 2))
        sheet.port((17.5, y + 2), str(v.SPEAKERS[kind]), "right")
    return sheet
