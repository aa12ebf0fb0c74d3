"""A sample of every built-in page of the dot-matrix display, with everyday text and with the longest.

`python tests/support/dmd_pages.py` draws the manual's picture of them again.
"""

from pathlib import Path

from PIL import Image

from backbox.dmd import slots
from backbox.dmd.scene import DAMAGED, MISMATCH, NO_GAME, Scene

PICTURE = Path(__file__).parents[2] / "docs" / "reference" / "dmd-pages.png"
SETTLED_MS = 2000  # the bonus has been counted, and the match drawn


def state(page, scores=(1_234_560,), up=1, ball=2, credits="FREE PLAY", message="", lines=(), grid=()):
    """The slots, by number."""
    return {slots.SCORES + at: slots.encode(score) for at, score in enumerate(scores)} | {
        slots.STATUS: slots.encode(up, ball, 3, credits, 0),
        slots.PAGE: slots.encode(*page),
        slots.MESSAGE: slots.encode(message),
        slots.MODE_LINES: slots.encode(*lines),
        slots.GRID: slots.encode(*grid),
    }


FOUR = (1_234_560, 48_205_730, 870_040, 5_019_900)
GRID = ("..#.....", "........", ".###....", "...O....", "........", ".....#..", "....    ", "#.....  ")
EVERYDAY = {
    "title": state((slots.TITLE, "STAR HARBOUR", "", "PRESS START", "FREE PLAY")),
    "high scores": state((slots.HIGH_SCORES, "ACE", 92_500_000, "MAX", 48_205_730, "JO ", 9_100_250, "ZED", 750_000)),
    "last scores": state((slots.LAST_SCORES,), FOUR),
    "one player": state((slots.PLAY,)),
    "four players": state((slots.PLAY,), FOUR, 2, credits="CREDITS 3"),
    "message": state((slots.PLAY,), message="BALL SAVED"),
    "mode": state((slots.PLAY,), lines=("HURRY UP", "", "SHOOT THE RAMP: 12", "")),
    "bonus": state((slots.BONUS, 27_000, 3)),
    "tilt": state((slots.TILT,)),
    "match": state((slots.MATCH, "30", 1), FOUR),
    "initials": state((slots.INITIALS, 2, 48_205_730, "M", "A", 2)),
    "menu": state((slots.MENU, "SERVICE", "2/9", "", "COIL TEST", "")),
    "setting": state((slots.MENU, "SETTINGS", "1/24", "", "BALLS PER GAME", "3")),
    "switches": state((slots.SWITCHES, "SWITCH TEST", "28/58", "left_ramp", "ACTIVE", 214), grid=GRID),
    "out of order": state((slots.OUT_OF_ORDER, "COIL STUCK ON")),
}

HUGE_SCORES = (9_999_999_990, 888_888_888_888_880, 10**29, 123_456_780)
NAME = "upper_left_playfield_drop_target_bank_middle"
WORDS = "THE WONDERFUL MECHANICAL WORLD OF MADAME WU AND HER WANDERING MOON MACHINE"
COINS = "CREDITS 99 11/12"
LONGEST = {
    "title of two lines": state((slots.TITLE, "Café Señor Ångström's Großes Œuvre", "", "INSERT COIN", COINS)),
    "title with a warning": state((slots.TITLE, WORDS, "NEEDS SERVICE", "INSERT COIN", COINS)),
    "title of one word": state((slots.TITLE, "MODERN", "NEEDS SERVICE", "PRESS START", "FREE PLAY")),
    "title and message": state((slots.TITLE, "MODERN", "", "INSERT COIN", COINS), message=COINS),
    "title and mode": state((slots.TITLE, "MODERN", "", "PRESS START", COINS), lines=("", "LEAGUE NIGHT", "", "")),
    "long high scores": state((slots.HIGH_SCORES, "WWW", 10**29, "MMM", 10**14, "---", 9_999_999_990, "I", 0)),
    "one high score": state((slots.HIGH_SCORES, "WWW", 9_999_999_990)),
    "high scores and mode": state((slots.HIGH_SCORES, "ACE", 5000, "BOB", 400), lines=("", "", "", "LEAGUE NIGHT")),
    "long last scores": state((slots.LAST_SCORES,), HUGE_SCORES),
    "two last scores": state((slots.LAST_SCORES,), FOUR[:2]),
    "one last score": state((slots.LAST_SCORES,), HUGE_SCORES[:1], credits=COINS),
    "no score": state((slots.PLAY,), (0,), ball=1),
    "whitewood": state((slots.PLAY,), ball=0, credits=""),
    "two players": state((slots.PLAY,), HUGE_SCORES[:2], 1, 10, COINS),
    "three players": state((slots.PLAY,), HUGE_SCORES[:3], 2),
    "longest score": state((slots.PLAY,), HUGE_SCORES, 3, 10, COINS),
    "longest others": state((slots.PLAY,), HUGE_SCORES, 4),
    "message of 20": state((slots.PLAY,), HUGE_SCORES, 3, message="Extra ball is lit, go"),
    "message of two lines": state((slots.PLAY,), message="SHOOT THE LEFT RAMP FOR 1,000,000 POINTS"),
    "longest message": state((slots.PLAY,), message=WORDS),
    "mode of one line": state((slots.PLAY,), FOUR, lines=("", "", "JACKPOT IS LIT", "")),
    "mode over the score": state((slots.PLAY,), FOUR, lines=("", "MULTIBALL", "", "")),
    "mode of four lines": state((slots.PLAY,), lines=("W" * 20, "Jumpy gypsy quiz", NAME, "12 SECONDS")),
    "mode and message": state((slots.PLAY,), FOUR, message="BALL SAVED", lines=("HURRY UP", "", "RAMP", "")),
    "long bonus": state((slots.BONUS, 9_999_999_990, 100), HUGE_SCORES, 3),
    "long tilt": state((slots.TILT,), HUGE_SCORES, 2),
    "no match": state((slots.MATCH, "00", 0), (10,)),
    "long initials": state((slots.INITIALS, 4, 888_888_888_888_880, "WM", "W", 4)),
    "long menu": state((slots.MENU, "SWITCH WEAR", "128/128", "bounces 1,234 of 99,999", NAME, "START: clear it")),
    "sure": state((slots.MENU, "ARE YOU SURE?", "1/2", "RESET HIGH SCORES", "NO", "")),
    "adjusting": state((slots.MENU, "SETTINGS", "", "", "REPLAY SCORE", "25,000,000")),
    "menu and message": state((slots.MENU, "COIL TEST", "3/14", "", "left_sling", "START"), message="TOO HOT: WAIT"),
    "many switches": state((slots.SWITCHES, "SWITCH TEST", "128/160", NAME, "open", 65535), grid=["..#...o."] * 20),
    "middling grid": state((slots.SWITCHES, "SWITCH TEST", "100/104", NAME[:20], "ACTIVE", 65535), grid=["#" * 8] * 13),
    "tall grid": state((slots.SWITCHES, "SWITCH TEST", "1/64", "start", "open", 1), grid=["o.#." * 4] * 4),
    "long out of order": state((slots.OUT_OF_ORDER, "A DRIVER HAS SHORTED: UPPER LEFT FLIPPER HOLD"), message="HIDDEN"),
    "lines": state((slots.LINES, "WALK TEST", "COILS ARE OFF", "", "press each switch")),
    "initials and message": state((slots.INITIALS, 1, 5000, "", "A", 1), message=WORDS),
    "no game board": NO_GAME,
    "mismatch": MISMATCH,
    "damaged art": DAMAGED,
}


def drawn(sample, at_ms=SETTLED_MS, art=None):
    """A scene that was given a notice, or these slots, at time 0."""
    scene = Scene(art)
    if isinstance(sample, tuple):
        scene.notice(sample)
    else:
        for slot, data in sample.items():
            scene.put(slot, data, 0)
    scene.draw(at_ms)
    return scene


def contact_sheet(frames, across=3, pitch=3):
    """Each dot is a square, with a dark line between it and the next."""
    width, height, margin = 128 * pitch, 32 * pitch, 3 * pitch
    down = -(-len(frames) // across)
    sheet = Image.new("RGB", (across * (width + margin) + margin, down * (height + margin) + margin), (60, 60, 66))
    gaps = Image.new("1", (width, height))
    gaps.putdata([x % pitch == pitch - 1 or y % pitch == pitch - 1 for y in range(height) for x in range(width)])
    for at, dots in enumerate(frames):
        levels = bytes(17 * max(1, dot >> place & 15) for dot in dots for place in (8, 4, 0))
        frame = Image.frombytes("RGB", (128, 32), levels).resize((width, height), Image.Resampling.NEAREST)
        frame.paste((0, 0, 0), mask=gaps)
        sheet.paste(frame, (margin + at % across * (width + margin), margin + at // across * (height + margin)))
    return sheet


def manual_picture():
    return contact_sheet([drawn(sample).dots for sample in EVERYDAY.values()])


if __name__ == "__main__":
    manual_picture().save(PICTURE, optimize=True)
