"""Puts a board's account of its balls into words."""

from typing import Any, NamedTuple


class _Device(NamedTuple):
    """In the order of the board's answer."""

    name: str
    kind: str
    to: str | None
    room: int
    manual: bool
    balls: int
    locked: int
    held: int
    ejecting: bool
    in_flight: bool
    resting: bool
    settling: bool
    broken: bool


def ball_locations(account: dict[str, Any] | None) -> dict[str, Any] | None:
    """None for a machine with no ball devices."""
    if not account:
        return None
    devices = {row[0]: _Device(*row) for row in account["devices"]}
    known = account["loose"] + sum(device.balls for device in devices.values())
    return {
        "playfield": account["loose"],
        "missing": max(0, account["installed"] - known),
        "searching": account["searching"],
        "devices": [
            {"name": name, "balls": device.balls, "locked": device.locked}
            | {"waiting_for": _waiting_for(device, devices.get(device.to or ""), account)}
            for name, device in devices.items()
        ],
    }


def _waiting_for(device: _Device, target: _Device | None, account: dict[str, Any]) -> str:
    serves = device.kind == "trough" or device.name == account["trough"]
    reasons = (
        (account["paused"], "the walk to end"),
        (device.broken, "repair: its eject failed"),
        (device.in_flight, f"its ball to reach {device.to or 'the playfield'}"),
        (device.ejecting, "coil power, or its turn to eject"),
        (device.settling, "its switches to settle"),
        (not device.balls, "a ball"),
        (device.locked == device.balls, "a multiball"),
        (device.locked + device.held >= device.balls, "the rules to release its ball"),
        (device.resting, "its hold time to pass"),
        (serves and not account["short"], "the game to want a ball"),
        (target and target.balls >= target.room, f"room in {device.to}"),
        (device.kind == "plunger" and not account["wanted"], "the next ball to start"),
        (device.kind == "plunger", "the player to plunge" if device.manual else "the launch button"),
    )
    return next((words for holds, words in reasons if holds), "another device's ball to arrive")
