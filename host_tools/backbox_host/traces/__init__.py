"""Reads and writes traces: timed switch edges as CSV, an MPF log or a VCD. See docs/reference/traces.md."""

from backbox_host.traces.csv_writer import TraceWriter
from backbox_host.traces.edges import Edge
from backbox_host.traces.trace import Survey, Trace, open_trace
from backbox_host.traces.vcd_writer import VcdWriter

__all__ = ["Edge", "Survey", "Trace", "TraceWriter", "VcdWriter", "open_trace"]
