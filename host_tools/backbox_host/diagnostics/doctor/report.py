"""The doctor's findings as one HTML page that needs no script and no other file."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Any, NamedTuple

from backbox_host.common.markup import render
from backbox_host.diagnostics.doctor.report_charts import duration, histogram, waveform
from backbox_host.diagnostics.doctor.report_data import SwitchTimes, Window, gather
from backbox_host.diagnostics.doctor.wires import wiring_text
from backbox_host.machine.model import MachineFile
from backbox_host.simulation.replaying import Source

MOST_LISTED = 200
MOST_DRAWN = 30
_MOST_SWITCHES_DRAWN = 3  # for one finding
_SPANS_US = (50_000, 500_000, 5_000_000, 60_000_000)
_ENOUGH_EDGES = 8  # to fill a close-up
# These show in one movement of a contact, or of a bat.
_OWN_SPANS_US = {"wide_gap": 10_000, "coil_noise": 10_000, "worn_contact": 50_000}
_OWN_SPANS_US |= {"slow_flipper": 200_000, "knocked_down": 1_000_000}


class _Views(NamedTuple):
    switch: str
    time_us: int
    close_ups: list[Window]  # narrowest first
    whole: Window


def report_page(source: Source, result: dict[str, Any]) -> str:
    """`result` is what `examine` made of `source`, which is read once more."""
    faults = result["faults"]
    end_us = round(result["duration_ms"] * 1000)
    views = [_views(source, fault, end_us) if at < MOST_DRAWN else [] for at, fault in enumerate(faults[:MOST_LISTED])]
    windows: dict[str, list[Window]] = defaultdict(list)
    for view in (view for own in views for view in own):
        windows[view.switch] += [*view.close_ups, view.whole]
    times = gather(source, windows)
    marks: dict[str, dict[str, None]] = defaultdict(dict)  # each faulty switch's codes, in order
    for fault in faults:
        for name in [fault["device"]] if fault["device"] in times else fault.get("switches", ()):
            marks[name][fault["code"]] = None
    unused = [name for name, own in times.items() if not (own.hits or any(own.bounces.counts) or name in marks)]
    return render(
        "diagnostics/doctor/report.html",
        **result,
        switches=source.machine.switches,
        views=views,
        times=times,
        marks=marks,
        shown=sorted((name for name in times if name not in unused), key=lambda name: name not in marks),
        unused=unused,
        most_listed=MOST_LISTED,
        most_drawn=MOST_DRAWN,
        duration=duration,
        histogram=histogram,
        waveforms=_waveforms,
        when=when,
        wiring_text=wiring_text,
    )


def when(fault: dict[str, Any]) -> str:
    return "before listening began" if _is_earlier(fault) else f"at {fault['time_ms'] / 1000:,.3f} s"


def _is_earlier(fault: dict[str, Any]) -> bool:
    """A board's fault from before the link was opened is dated 0."""
    return "from_board" in fault and not fault["time_ms"]


def _switches_of(machine: MachineFile, fault: dict[str, Any]) -> list[str]:
    """A flipper shows in its button and its EOS, and a bank or a ball device in the switches that it is wired to."""
    if flipper := machine.flippers.get(fault["device"]):
        names = [flipper.button, flipper.eos]
    else:
        names = [fault["device"], *fault.get("switches", ()), *(row["name"] for row in fault.get("wiring", ()))]
    return [name for name in dict.fromkeys(names) if name and name in machine.switches]


def _views(source: Source, fault: dict[str, Any], end_us: int) -> list[_Views]:
    if _is_earlier(fault):
        return []
    time_us = min(round(fault["time_ms"] * 1000), end_us)
    names = _switches_of(source.machine, fault)
    spans_us = (_OWN_SPANS_US[fault["code"]],) if fault["code"] in _OWN_SPANS_US else _SPANS_US
    starts = {span: max(0, min(time_us - span // 2, end_us - span)) for span in spans_us if span < end_us}
    return [
        _Views(name, time_us, [Window(start, start + span) for span, start in starts.items()], Window(0, end_us))
        for name in names[:_MOST_SWITCHES_DRAWN]
    ]


def _waveforms(views: list[_Views], times: Mapping[str, SwitchTimes]) -> list[str]:
    """The close-ups come first, so that one switch's can be read against another's."""
    close_ups, wholes = [], []
    for view in views:
        what = f"{view.switch}, {'debounced already' if times[view.switch].is_debounced else 'raw contact'}"
        if busy := [window for window in view.close_ups if window.edges]:
            wanted = min(_ENOUGH_EDGES, max(window.edges for window in busy))
            window = next(window for window in busy if window.edges >= wanted)
            span = duration((window.end_us - window.start_us) / 1000)
            close_ups.append(waveform(window, view.time_us, f"{what}: {span} around the finding (dashed)"))
        wholes.append(waveform(view.whole, view.time_us, f"{what}: the whole trace"))
    return close_ups + wholes
