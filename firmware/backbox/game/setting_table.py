"""Each setting, defined once: for the board, its service menu, the console and the machine file's checks."""

from backbox.loading import boot_only

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

# The name, the least and greatest value, how it is shown, and what an operator calls it. The order is the menu's.
# A name that ends in `_` takes a number, as do its words. The till gives the ranges of prices and their credits.
# It is one text since that takes a third of the heap that tuples would.
TABLE = """
free_play 0 1 switch Free play
coins_per_credit 1 9 number Coins for a credit
price_ 0 0 money Price
credits_ 0 0 number Credits for price
most_credits 1 99 number Most credits
balls_per_game 1 9 number Balls in a game
ball_save_s 0 30 seconds Ball save time
tilt_warnings 0 9 number Tilt warnings
most_extra_balls 0 99 number Most extra balls
replay_ 0 1000000000000 score Replay level
replay_extra_ball 0 1 award A replay gives
match_percent 0 100 percent Match chance
tournament 0 1 switch Tournament mode
volume 0 10 number Volume
attract_sound 0 1 switch Attract sound
"""


@boot_only
def definitions() -> "Iterator[tuple[str, int, int, str, str]]":
    for line in TABLE.strip().split("\n"):
        name, least, most, shown, words = line.split(" ", 4)
        yield name, int(least), int(most), shown, words
