"""Follows a fault from event to event: a fuse opens, a part dies, a pulse ends. Each event starts a new simulation."""

from dataclasses import dataclass, field
from functools import cache

import numpy as np

from host.electronics.campaign.circuit import SOLVERS
from host.electronics.campaign.faults import NO_FAULT, Fault
from host.electronics.campaign.models import BURNS_THROUGH, is_cheap, is_fuse
from host.electronics.campaign.netlists import Part

_SETTLED_S, _WATCHED_S = 2, 1800  # between these, the circuit is taken to stand still while its parts warm up
_MOST_LAGS = 4
_MOST_EVENTS = 4  # once a fault has failed, it is followed no further than this


@dataclass
class Verdict:
    fuses: list = field(default_factory=list)  # that opened
    dead: Part | None = None  # the one cheap part
    failures: dict = field(default_factory=dict)  # each limit that was passed besides, with its figures
    state: dict = field(default_factory=dict, repr=False)
    warmth: dict = field(default_factory=dict, repr=False)


def _warm(limits, waves, warmth, is_last):
    """Returns the times, each limit's load at each, and the same once it has lagged: by time, limit and lag."""
    times = np.concatenate([[0], waves["time"]])
    loads = np.array([limit.load(waves) for limit in limits], dtype=float).T
    loads = np.vstack([loads[0], loads])
    if is_last:
        later = np.geomspace(times[-1], _WATCHED_S, 12)[1:]
        times, loads = np.concatenate([times, later]), np.vstack([loads, *[loads[-1]] * len(later)])
    lags = np.array([[*limit.lags, *[(0, 1)] * (_MOST_LAGS - len(limit.lags))] for limit in limits])
    shares, seconds = lags[:, :, 0], lags[:, :, 1]
    lagged = np.empty((len(times), *shares.shape))
    lagged[0] = [warmth.get(limit[:2], (0,) * _MOST_LAGS) for limit in limits]
    for at, step in enumerate(np.maximum(np.diff(times), 1e-15)):  # exact for a load that is straight between samples
        gone = -np.expm1(-step / seconds)
        before, rise = loads[at, :, None], (loads[at + 1] - loads[at])[:, None]
        lagged[at + 1] = (
            lagged[at] + gone * (shares * before - lagged[at]) + shares * rise * (1 - gone * seconds / step)
        )
    return times, loads, lagged


def _between(samples, position):
    at = min(int(position), len(samples) - 1)
    return samples[at] + (position - at) * (samples[min(at + 1, len(samples) - 1)] - samples[at])


def _crossings(limits, lagged):
    """The limits that are passed, soonest first, each after its position among the samples."""
    shares = lagged.sum(axis=2) / [limit.most for limit in limits]
    found = []
    for index in np.flatnonzero((shares[1:] > 1).any(axis=0)):
        at = int(np.argmax(shares[1:, index] > 1))
        before, after = shares[at : at + 2, index]
        found.append((at + ((1 - before) / (after - before) if before < 1 else 0), index))
    return sorted(found)


def _figures(limit, loads):
    power, unit = (0.5, "A") if limit.unit == "A²" else (1, limit.unit)
    return f"reaches {loads.max() ** power:.3g} {unit}, rated {limit.most**power:.3g}" if unit else ""


def _next_event(verdict, limits, loads, lagged, is_in_normal_use):
    """Notes each limit that is passed, up to the first that changes the circuit. Returns where that is, and whose."""
    passed, position, changed = [], len(loads) - 1, None
    for at, index in _crossings(limits, lagged):
        owner = limits[index].owner
        if is_fuse(owner):
            verdict.fuses.append(owner)
        elif is_cheap(owner) and verdict.dead in (None, owner) and not is_in_normal_use:
            verdict.dead = owner
            if owner.prefix in ("R", "RN") and not limits[index].what.startswith(BURNS_THROUGH):
                continue
        else:
            passed.append(index)
            if not str(owner).startswith("the copper"):  # which burns through, so that worse may follow
                continue
        position, changed = at, owner
        break
    for index in passed:
        limit = limits[index]
        verdict.failures.setdefault(f"{limit.owner}: {limit.what}", _figures(limit, loads[: int(position) + 2, index]))
    return position, changed


@cache
def _running(cabinet, boards):
    return _follow(cabinet, boards, NO_FAULT, Verdict())


def judge(cabinet, fault: Fault):
    boards = cabinet.boards_for(fault.board)
    start = Verdict() if fault.from_cold else _running(cabinet, boards)
    if start.fuses or start.dead or start.failures:
        raise RuntimeError(f"with no fault: {start}")
    return _follow(cabinet, boards, fault, Verdict(state=start.state, warmth=start.warmth))


def _follow(cabinet, boards, fault, verdict):
    failed = {fault.shorted: 1.0} if isinstance(fault.shorted, Part) else {}
    pulse_s = fault.pulse_s if fault.asked else 0
    solver = 0
    while solver < len(SOLVERS):
        circuit = cabinet.circuit(boards, fault, failed, fault.asked if pulse_s else ())
        seconds = max(pulse_s, 1e-4) if pulse_s else _SETTLED_S
        waves, limits = circuit.run(verdict.state, seconds, solver), circuit.limits
        solver += 1
        if not waves:
            continue
        is_whole = waves["time"][-1] > 0.999 * seconds
        times, loads, lagged = _warm(limits, waves, verdict.warmth, is_whole and not pulse_s)
        position, owner = _next_event(verdict, limits, loads, lagged, fault.is_normal_use)
        elapsed = _between(times, position)
        verdict.state = {name: _between(wave, max(0, position - 1)) for name, wave in waves.items()}
        verdict.warmth = dict(zip((limit[:2] for limit in limits), _between(lagged, position), strict=True))
        if (is_whole and not owner and not pulse_s) or (verdict.failures and len(failed) >= _MOST_EVENTS):
            return verdict
        failed = {key: age + elapsed for key, age in failed.items()} | ({owner: 0} if owner else {})
        pulse_s = 0 if is_whole and not owner else max(0, pulse_s - elapsed)
        solver = 0 if owner or is_whole else solver
    if not verdict.failures:
        raise RuntimeError(f"ngspice cannot follow {fault.name} to its end")
    return verdict
