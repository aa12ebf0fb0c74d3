"""The report's waveforms and histograms."""

from backbox_host.common.markup import escape, path, short, tag
from backbox_host.diagnostics.doctor.report_data import COLUMNS, Histogram, Window

_CLOSED_Y, _OPEN_Y, _WAVE_HEIGHT = 7, 37, 44
_CHART_WIDTH, _BASE_Y, _TALLEST = 330, 66, 52


def duration(ms: float) -> str:
    if ms < 999.5:
        return f"{ms:.3g} ms"
    return f"{ms / 1000:.3g} s" if ms < 600_000 else f"{ms / 60_000:,.0f} min"


def waveform(window: Window, mark_us: int, caption: str) -> str:
    """The labels are HTML, so that they keep their size however narrow the drawing gets."""
    line = f"M0 {_CLOSED_Y if window.closed_at_start else _OPEN_Y}"
    for column, closed in window.closed_after.items():
        line += f"H{column}" + (f"V{_OPEN_Y}V{_CLOSED_Y}" if closed else f"V{_CLOSED_Y}V{_OPEN_Y}")
    drawing = tag(
        "svg",
        path(f"M{window.column(mark_us)} 0V{_WAVE_HEIGHT}", "mark"),
        path(f"{line}H{COLUMNS}", "contact"),
        viewBox=f"-2 0 {COLUMNS + 4} {_WAVE_HEIGHT}",
        preserveAspectRatio="none",
        role="img",
        aria_label=f"{caption}: {window.edges:,} edges",
    )
    return tag(
        "figure",
        tag("figcaption", escape(caption)),
        tag("div", tag("span", "closed"), tag("span", "open"), class_="levels"),
        drawing,
        tag("div", *(tag("span", f"{us / 1e6:,.3f} s") for us in (window.start_us, window.end_us)), class_="times"),
        class_="wave",
    )


def histogram(times: Histogram, title: str, if_empty: str) -> str:
    if not (most := max(times.counts)):
        return tag("figure", tag("figcaption", title), tag("p", if_empty, class_="quiet"))
    width = _CHART_WIDTH / len(times.counts)
    parts = [path(f"M0 {_BASE_Y}H{_CHART_WIDTH}", "axis")]
    for at, count in enumerate(times.counts):
        if count:
            top = _BASE_Y - max(1, _TALLEST * count / most)
            parts.append(tag("rect", x=at * width + 1, y=top, width=width - 2, height=_BASE_Y - top))
            parts.append(tag("text", _count(count), x=(at + 0.5) * width, y=top - 3))
    for at, bound_ms in enumerate(times.bounds_ms, 1):
        label = short(bound_ms) if bound_ms < 1000 else duration(bound_ms)
        parts.append(tag("text", label, x=at * width, y=_BASE_Y + 13, class_="bound"))
    caption = f"{title} in ms; the longest {duration(times.longest_ms)}"
    drawing = tag("svg", *parts, viewBox=f"0 0 {_CHART_WIDTH} {_BASE_Y + 17}", role="img", aria_label=caption)
    return tag("figure", tag("figcaption", caption), drawing)


def _count(count: int) -> str:
    return str(count) if count < 10_000 else f"{count / 1000:.0f}k"
