"""A circuit for ngspice, in which each element comes with the limits that it must keep."""

import os
import re
import shutil
import subprocess
import tempfile
import zlib
from collections import Counter
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest

# How a load builds up: shares of its final value, each with its time constant in seconds.
AT_ONCE = ((1, 2e-7),)
_ARC_S = 30e-6
_OPTIONS = "method=gear rshunt=1e8 chgtol=1e-10 gmin=1e-10"
_MOST_BYTES = 5_000_000  # of one run's results, which ends a run that has stalled
# Each takes over where ngspice gave up, or stalled, with the one before.
SOLVERS = (
    "klu cshunt=2e-12 abstol=1e-6 vntol=1e-4 itl4=40",
    "klu cshunt=2e-11 abstol=1e-4 vntol=1e-3 itl4=200 maxord=1",
    "cshunt=1e-10 abstol=1e-3 vntol=1e-2 itl4=200 maxord=1 reltol=3e-3",
)


class Limit(NamedTuple):
    owner: object  # a part, or the name of a wire, track or coil
    what: str
    load: Callable  # of the waveforms
    most: float
    lags: tuple[tuple[float, float], ...]
    unit: str


class Waves(dict):
    """Each node's volts and each saved current, by name."""

    def across(self, plus, minus):
        return self[plus] - self[minus]


@cache
def _node_name(words):
    return "n_" + re.sub(r"[^a-z0-9]", lambda odd: f"_{ord(odd[0]):x}", "_".join(map(str, words)).lower())


class Circuit:
    def __init__(self):
        self.lines, self.limits, self._twins = [], [], Counter()
        self._nodes, self._models, self._saved, self._inductors = {"0": "0"}, {}, [], {}

    def node(self, *words):
        """The same words give the same node in every circuit, so that one can start where another ended."""
        name = _node_name(words)
        return self._nodes.setdefault(name, name)

    def _add(self, letter, text, current=""):
        name = f"{letter}{len(self.lines)}"
        self.lines.append(f"{name} {text}")
        if current:
            self._saved.append(f"@{name}[{current}]")
        return f"@{name}[{current}]"

    def _model(self, text):
        return self._models.setdefault(text, f"model{len(self._models)}")

    def resistor(self, a, b, ohms):
        """Returns its current, as a function of the waveforms. So do the other elements."""
        self._add("r", f"{a} {b} {ohms:.6g}")
        return lambda waves: waves.across(a, b) / ohms

    def capacitor(self, a, b, farads):
        self._add("c", f"{a} {b} {farads:.6g}")

    def inductor(self, a, b, henries):
        self._inductors[f"l{a}"] = f"{a} {b} {henries:.6g}"

    def _behind(self, terminal, *others):
        """A node inside a part. ngspice's own would not be carried from one run to the next."""
        key = terminal, *others
        self._twins[key] += 1
        return self.node(zlib.crc32(" ".join(key).encode()), self._twins[key])

    def diode(self, anode, cathode, ohms, junction):
        inner = self._behind(anode, cathode, junction)
        self._add("d", f"{inner} {cathode} {self._model(f'd({junction})')}")
        return self.resistor(anode, inner, ohms)

    def clamps(self, pin, lower, upper):
        """The diodes inside a chip's pin. Their current is positive either way."""
        inner, model = self._behind(pin, lower), self._model("d(is=1e-14)")
        self._add("d", f"{lower} {inner} {model}")
        if upper:
            self._add("d", f"{inner} {upper} {model}")
        amps = self.resistor(pin, inner, 10)
        return lambda waves: abs(amps(waves))

    def transistor(self, top, control, bottom, ohms, model):
        """`ohms` is in the drain or the collector, and the current is that one's."""
        inner, is_bipolar = self._behind(top, control, bottom), model.startswith(("npn", "pnp"))
        bulk = "" if is_bipolar else bottom
        self._add("q" if is_bipolar else "m", f"{inner} {control} {bottom} {bulk} {self._model(model)}")
        return self.resistor(top, inner, ohms)

    def current(self, source, sink, formula):
        saved = self._add("b", f"{source} {sink} i={formula}", "i")
        return lambda waves: waves[saved]

    def arc(self, a, b, ohms, age_s):
        """What is left of a conductor that melted so long ago."""
        if age_s < 40 * _ARC_S:
            self.current(a, b, f"v({a},{b})/{ohms:.6g}*exp(-min(40,(time+{age_s:.6g})/{_ARC_S}))")

    def limit(self, owner, what, load, most, unit, lags=AT_ONCE):
        self.limits.append(Limit(owner, what, load, most, lags, unit))

    def volts_limit(self, owner, what, plus, minus, most, most_reversed=None):
        self.limit(owner, what, lambda waves: waves.across(plus, minus), most, "V")
        if most_reversed is not None:
            self.limit(owner, f"reverse {what}", lambda waves: waves.across(minus, plus), most_reversed, "V")

    def amps_limit(self, owner, what, amps, most, lags):
        """For what heats as the square of its current."""
        self.limit(owner, what, lambda waves: amps(waves) ** 2, most**2, "A²", lags)

    def run(self, state, seconds, solver):
        """From `state`: the waveforms' values at one moment of an earlier run. Anything that it lacks starts at 0.

        The waveforms end early, or there are none, if ngspice gives up.
        """
        if not shutil.which("ngspice"):
            (pytest.fail if os.environ.get("CI") else pytest.skip)("NO NGSPICE: put `ngspice` on PATH")
        used = set(re.findall(r"\bn_\w+", " ".join([*self.lines, *self._inductors.values()])))
        lines = ["campaign", *self.lines, *(f".model {name} {text}" for text, name in self._models.items())]
        lines += [f"{name} {text} ic={state.get(name, 0):.9g}" for name, text in self._inductors.items()]
        lines += [f".ic v({node})={state[node]:.9g}" for node in self._nodes if node in used and node in state]
        lines += [".save all " + " ".join(self._saved), f".tran 1u {seconds} 0 {seconds / 10} uic"]
        waves = _ngspice([*lines, f".options {_OPTIONS} {SOLVERS[solver]}", ".end", ""])
        return waves and Waves(dict.fromkeys(self._nodes, np.zeros_like(waves["time"])) | waves)


def _ngspice(lines):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "in.cir").write_text("\n".join(lines))
        Path(folder, ".spiceinit").write_text("set num_threads=1\n")
        command = f"ulimit -c 0; ulimit -f {_MOST_BYTES // 512}; exec ngspice -b -r out.raw in.cir"
        subprocess.run(["sh", "-c", command], cwd=folder, capture_output=True, check=False)
        raw = Path(folder, "out.raw")
        head, _, body = (raw.read_bytes() if raw.exists() else b"").partition(b"Binary:\n")
    names = [re.sub(r"^[vi]\((.*)\)$", r"\1", name) for name in re.findall(r"^\t\d+\t(\S+)", head.decode(), re.M)]
    samples = len(body) // (8 * len(names)) if names else 0
    if samples < 2:
        return None
    return dict(zip(names, np.frombuffer(body, count=samples * len(names)).reshape(samples, -1).T, strict=True))
