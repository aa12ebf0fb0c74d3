"""What the firmware makes of a trace's measurements of the coils."""

import re

from backbox_host.diagnostics.doctor.finding import Finding, counted, seconds
from backbox_host.simulation.fault_messages import ADVICE
from backbox_host.simulation.replaying import Source
from backbox_host.simulation.run import Run

_CODES = (
    *("shorted_driver", "cutoff_failed", "open_coil", "shorted_coil", "wrong_winding", "blown_fuse"),
    *("supply_sag", "supply_high", "sensor_missing", "sensor_stuck", "sensor_noisy"),
)
_NO_CURRENT = "The shunt read no current during its pulse, with the rail up."


def coil_findings(run: Run) -> list[Finding]:
    findings = []
    for fault, row in zip(run.machine.bus.faults, run.faults(), strict=True):
        if fault.code in _CODES and (fault.detail or fault.code == "open_coil"):  # a flipper's EOS gives no detail
            message, remedy = re.split(r"(?<=\.) ", ADVICE[fault.code], maxsplit=1)
            time_us = round(row["time_ms"] * 1000)
            evidence = f"{fault.detail or _NO_CURRENT} Seen {counted(fault.count, 'time')}, from {seconds(time_us)}."
            message = f"{fault.device} {message}"
            findings.append(Finding(fault.code, fault.device, time_us, message, evidence, remedy, is_measured=True))
    return findings


class _AnyCoil(list[str]):
    def __contains__(self, _name: object) -> bool:
        return True


def unmeasured(source: Source) -> list[tuple[str, str]]:
    """The check that is skipped when only one of the machine and the trace has current sensing."""
    has_measurements = any(source.trace.measurements(_AnyCoil()))
    if has_measurements == source.machine.board.current_sense:
        return []
    if has_measurements:
        return [("coils", "The trace has measurements of the coils, but the machine file has no current_sense.")]
    return [("coils", "The trace has no measurements of the coils. `backbox record` keeps them, in a CSV trace.")]
