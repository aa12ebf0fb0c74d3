"""The requests that only a simulator answers: a hand in the machine, and faults."""

from backbox_host.board.link.channel import Channel, Message


class Simulator:
    def __init__(self, channel: Channel) -> None:
        self._channel = channel

    def work(self, switch: str, held: bool) -> None:
        """Holds a switch the other way from how it rests, or lets it go."""
        self._channel.ask("work", tries=1 if held else 3, switch=switch, moves=[held])

    def tap(self, switch: str) -> None:
        self._channel.ask("work", tries=1, switch=switch, moves=[True, False])

    def move_ball(self, to: str) -> None:
        """To "hand", "playfield", "drain" or "device:NAME"."""
        self._channel.ask("move_ball", tries=1, to=to)

    def inject(self, fault: str) -> None:
        """It is written as for `backbox sim --fault`."""
        self._channel.ask("inject", fault=fault)

    def mend(self, fault: str) -> None:
        self._channel.ask("mend", tries=1, fault=fault)

    def bench(self) -> Message:
        """The latest events, the player's variables, the injected faults, and how the last reload went."""
        answer = self._channel.ask("bench")
        del answer["id"]
        return answer
