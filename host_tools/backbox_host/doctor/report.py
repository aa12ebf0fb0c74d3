"""The doctor's findings as one HTML page that needs no script and no other file."""

from collections import defaultdict
from collections.abc import Iterator
from importlib import resources
from typing import Any, NamedTuple

from backbox_host.doctor.report_charts import duration, histogram, waveform
from backbox_host.doctor.report_data import SwitchTimes, Window, gather
from backbox_host.doctor.wires import wiring_text
from backbox_host.harness.replaying import Source
from backbox_host.pictures.markup import escape, tag

MOST_LISTED = 200
MOST_DRAWN = 30
_MOST_SWITCHES_DRAWN = 3  # for one finding
_MOST_CHARS = 1000
_SPANS_US = (50_000, 500_000, 5_000_000, 60_000_000)
_ENOUGH_EDGES = 8  # to fill a close-up
_OWN_SPANS_US = {"wide_gap": 10_000, "coil_noise": 10_000, "worn_contact": 50_000}  # these show in one movement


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
    verdict = f"{len(faults):,} finding{'s' * (len(faults) > 1)}" if faults else "No findings"
    body = [
        tag("h1", _text(result["machine"])),
        tag("p", f"Backbox doctor: {result['edges']:,} edges in {duration(result['duration_ms'])}", class_="quiet"),
        tag("p", verdict, class_="verdict bad" if faults else "verdict"),
        *_listed("Notes", [_text(warning) for warning in result["warnings"]]),
        tag("h2", "Findings") if faults else "",
        *(_finding(fault, own, times) for fault, own in zip(faults, views, strict=False)),
        *_what_is_left_out(len(faults)),
        *_listed("Not checked", [f"{tag('b', _text(s['check']))}: {_text(s['why'])}" for s in result["skipped"]]),
        *_switches(source, times),
    ]
    style = resources.files("backbox_host.doctor").joinpath("report.css").read_text(encoding="utf-8")
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"{tag('title', _text(result['machine']), ': ', verdict)}{tag('style', style)}</head>\n"
        + tag("body", "\n".join(body))
        + "</html>\n"
    )


def when(fault: dict[str, Any]) -> str:
    return "before listening began" if _is_earlier(fault) else f"at {fault['time_ms'] / 1000:,.3f} s"


def _is_earlier(fault: dict[str, Any]) -> bool:
    """A board's fault from before the link was opened is dated 0."""
    return "from_board" in fault and not fault["time_ms"]


def _text(text: str) -> str:
    return escape(text if len(text) <= _MOST_CHARS else text[:_MOST_CHARS] + "...")


def _views(source: Source, fault: dict[str, Any], end_us: int) -> list[_Views]:
    if _is_earlier(fault):
        return []
    time_us = min(round(fault["time_ms"] * 1000), end_us)
    names = [name for name in fault.get("switches") or [fault["device"]] if name in source.machine.switches]
    spans_us = (_OWN_SPANS_US[fault["code"]],) if fault["code"] in _OWN_SPANS_US else _SPANS_US
    starts = {span: max(0, min(time_us - span // 2, end_us - span)) for span in spans_us if span < end_us}
    return [
        _Views(name, time_us, [Window(start, start + span) for span, start in starts.items()], Window(0, end_us))
        for name in names[:_MOST_SWITCHES_DRAWN]
    ]


def _finding(fault: dict[str, Any], views: list[_Views], times: dict[str, SwitchTimes]) -> str:
    facts = [tag("dt", key.title()) + tag("dd", _text(fault[key])) for key in ("evidence", "remedy")]
    if wiring := wiring_text(fault):
        facts.append(tag("dt", "Wiring") + tag("dd", _text(wiring)))
    return tag(
        "section",
        tag("h3", tag("code", _text(fault["code"])), " ", _text(fault["device"]), " ", tag("small", when(fault))),
        tag("p", _text(fault["message"])),
        tag("dl", *facts),
        *(drawing for view in views for drawing in _waveforms(view, times[view.switch].is_debounced)),
        class_="finding",
    )


def _waveforms(view: _Views, is_debounced: bool) -> Iterator[str]:
    what = f"{view.switch}, {'debounced already' if is_debounced else 'raw contact'}"
    if busy := [window for window in view.close_ups if window.edges]:
        wanted = min(_ENOUGH_EDGES, max(window.edges for window in busy))
        window = next(window for window in busy if window.edges >= wanted)
        span = duration((window.end_us - window.start_us) / 1000)
        yield waveform(window, view.time_us, f"{what}: {span} around the finding (dashed)")
    yield waveform(view.whole, view.time_us, f"{what}: the whole trace")


def _what_is_left_out(findings: int) -> Iterator[str]:
    if findings > MOST_DRAWN:
        yield tag("p", f"Only the first {MOST_DRAWN} findings have waveforms.", class_="quiet")
    if findings > MOST_LISTED:
        yield tag("p", f"Only the first {MOST_LISTED} findings are listed; --json has them all.", class_="quiet")


def _listed(heading: str, items: list[str]) -> Iterator[str]:
    if items:
        more = [f"And {len(items) - MOST_LISTED:,} more."] if len(items) > MOST_LISTED else []
        yield tag("h2", heading) + tag("ul", *(tag("li", item) for item in items[:MOST_LISTED] + more))


def _switches(source: Source, times: dict[str, SwitchTimes]) -> Iterator[str]:
    yield tag("h2", "Switches")
    unused = []
    for name, own in times.items():
        if not own.hits and not any(own.bounces.counts):
            unused.append(_text(name))
            continue
        wire = source.machine.switches[name].wire
        about = f"{own.hits:,} hit{'s' * (own.hits != 1)}" + (f", wire {_text(wire)}" if wire else "")
        yield tag(
            "section",
            tag("h3", _text(name), " ", tag("small", about)),
            histogram(own.closures, "Closure time", "No closure both began and ended in the trace."),
            histogram(own.bounces, "Bounce time", "Not known: the trace is debounced already."),
            class_="switch",
        )
    if unused:
        yield tag("p", tag("b", "No hits: "), ", ".join(unused))
