"""Lists as `unfinished` what the imported machine lacks for play, or cannot do as it is wired."""

from collections.abc import Iterator

from backbox_host.machine.model import DEVICE_KINDS
from backbox_host.machine.mpf_import.entries import Entry
from backbox_host.machine.mpf_import.job import Job

_SHARING_PLATFORMS = {"system11", "snux"}
_USERS_OF_A_WINDING = ("flippers", "ball_devices", "kickers", "kickbacks")


def list_gaps(job: Job) -> None:
    """Call it when the draft has every device."""
    job.draft.unfinished += [*_left_out(job), *_shared_drivers(job), *_dual_wound(job), *_missing(job)]


def _left_out(job: Job) -> Iterator[str]:
    for section in sorted(section for section, kind in DEVICE_KINDS.items() if kind.NEEDED_FOR_PLAY):
        yield from (f"the import left out {entry.item}" for entry in job.source.devices(section) if entry.dropped)
    if job.source.devices("ball_devices") and not job.draft.game:
        yield "the import could not make a [game]"


def _missing(job: Job) -> Iterator[str]:
    sections = job.draft.sections
    if not (sections["flippers"] or any(row["follows"] == "flippers" for row in sections["relays"].values())):
        yield "the machine has no flippers. Add [flippers], or a flipper relay in [relays]."
    if job.draft.game and not (job.draft.has_dmd or sections["segment_displays"] or sections["reels"]):
        yield "the machine has no score display. Add a [dmd], a [display], [segment_displays] or [reels]."


def _shared_drivers(job: Job) -> Iterator[str]:
    """On a System 11 machine, 11A and 11C are one driver, which the A/C relay connects to either."""
    source = job.source
    hardware = source.settings("hardware")
    platforms = {word.lower() for key in ("platform", "coils") for word in hardware.peek(key)}
    has_relay = bool(platforms & _SHARING_PLATFORMS or source.settings("system11").value)
    drivers: dict[str, list[Entry]] = {}
    for entry in dict.fromkeys(
        job.draft.origins[name] for name in (*job.draft.sections["coils"], *job.draft.sections["lights"])
    ):
        number = entry.text("number").lower()
        is_coil = entry.item.startswith(("coils.", "flashers.", "digital_outputs.")) or number.startswith("c")
        is_switched = has_relay or entry.text("platform").lower() in _SHARING_PLATFORMS
        if is_coil and is_switched and number.endswith(("a", "c")) and number[:-1].lstrip("c").isdecimal():
            drivers.setdefault(number[:-1].lstrip("c0"), []).append(entry)
    for entries in drivers.values():
        for entry in entries:
            others = ", ".join(other.name for other in entries if other is not entry) or "the relay's other side"
            entry.note(
                "widened", f"it shared a driver with {others}. Each now needs its own, and both can be on at once."
            )
    if drivers:
        what = "Backbox does not switch the A/C relay, so on the old wiring a pulse could fire the wrong coil."
        yield f"{what} Give each coil behind the relay a driver of its own, and bypass the relay."


def _dual_wound(job: Job) -> Iterator[str]:
    draft = job.draft
    for entry in job.source.devices("dual_wound_coils"):
        power, hold = (draft.find("coils", entry.text(key)) for key in ("main_coil", "hold_coil"))
        rows = [row for section in _USERS_OF_A_WINDING for row in draft.sections[section].values()]
        if not (power and any(row.get("coil") == power for row in rows)):
            entry.drop("no device that Backbox has works both of its windings.")
            remedy = f"Have the rules pulse {power} and hold {hold}." if power and hold else "Add its two coils."
            yield f"nothing works the dual-wound coil {entry.name}. {remedy}"
