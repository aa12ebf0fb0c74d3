"""Plays the same seeded games in MPF and in Backbox, and finds the first difference of each kind."""

import hashlib
import importlib.metadata
import json
import os
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory

from backbox_host.common.errors import InputError
from host.mpf.differential.backbox_side import Backbox, import_mpf
from host.mpf.differential.stripping import config_files, copy_without_chance

HERE = Path(__file__).parent
ASPECTS = ("faults", "turn", "scores", "variables", "modes", "lights")
# Backbox does the work of these itself, so they are compared only where the import has made a mode of that name.
BUILT_IN_MODES = {"attract", "bonus", "credits", "game", "high_score", "match", "service", "tilt"}
MOST_EVENTS_SHOWN = 80


@dataclass
class Difference:
    aspect: str
    step: int
    what: str
    played: list
    mpf_events: list
    backbox_events: list

    def __str__(self):
        played = ", ".join(f"{kind} {what or ''}".strip() for kind, what in self.played[-6:])
        lacking = [event for event in self.mpf_events if event not in self.backbox_events]
        return (
            f"{self.aspect} at step {self.step}: {self.what}\n    last steps: {played}\n"
            f"    in MPF only: {' '.join(lacking[:MOST_EVENTS_SHOWN])}\n"
            f"    MPF:     {' '.join(self.mpf_events[:MOST_EVENTS_SHOWN])}\n"
            f"    Backbox: {' '.join(self.backbox_events[:MOST_EVENTS_SHOWN])}"
        )


@dataclass
class Verdict:
    """`error` says why the game was not played to its end. Then only `steps` steps were compared."""

    seed: int
    steps: int = 0
    final_scores: list = field(default_factory=list)
    differences: dict = field(default_factory=dict)  # the first of each aspect, earliest first
    error: str | None = None

    @property
    def agrees(self):
        return not (self.differences or self.error)

    def __str__(self):
        kinds = ", ".join(f"{found.aspect} differ at step {found.step}" for found in self.differences.values())
        head = f"seed {self.seed}: {self.steps} steps, MPF scored {self.final_scores}: "
        return head + ("all agree" if self.agrees else "; ".join(filter(None, [kinds, self.error])))

    def in_full(self, most=1):
        return "\n  ".join(map(str, [self, *list(self.differences.values())[:most]]))


def _record_file(folder, config, seed, cache):
    digest = hashlib.sha256(f"{importlib.metadata.version('mpf')} {config} {seed}".encode())
    for path in [HERE / "mpf_side.py", HERE / "steps.py", HERE / "stripping.py"]:
        digest.update(path.read_bytes())
    for path in config_files(folder):
        digest.update(bytes(path.relative_to(folder)) + b"\0" + path.read_bytes())
    return cache / f"{digest.hexdigest()[:32]}.json"


def play_in_mpf(games, cache):
    """Plays each `(folder, config, seed)` that `cache` lacks, all in one process. Returns the records' files."""
    cache.mkdir(parents=True, exist_ok=True)
    files = [_record_file(*game, cache) for game in games]
    with TemporaryDirectory(dir=cache) as scratch:
        jobs = []
        for (folder, config, seed), file in zip(games, files, strict=True):
            if not file.exists():
                copy = Path(scratch) / file.stem
                copy_without_chance(folder, copy)
                jobs.append([str(copy), config, seed, f"{copy}.json"])
        if jobs:
            paths = os.pathsep.join([str(HERE.parents[2]), os.environ.get("PYTHONPATH", "")])
            command = [sys.executable, "-m", "host.mpf.differential.mpf_side"]
            env = os.environ | {"PYTHONPATH": paths, "PYTHONHASHSEED": "0"}
            done = subprocess.run(command, input=json.dumps(jobs), text=True, capture_output=True, env=env, check=False)
            assert done.returncode == 0, done.stderr[-2000:]
        for *_, written in jobs:
            Path(written).replace(cache / Path(written).name)
    return files


def judge(folder, seeds, cache, work, config="config.yaml"):
    """Yields a verdict for each seed. The imported machine is left in `work`."""
    files = play_in_mpf([(folder, config, seed) for seed in seeds], cache)
    copy = work / "stripped" / folder.name
    shutil.rmtree(copy, ignore_errors=True)
    copy_without_chance(folder, copy)
    import_mpf(copy, config, work / "machine.toml")
    for seed, file in zip(seeds, files, strict=True):
        yield replay(work / "machine.toml", seed, json.loads(file.read_text()))


def replay(machine, seed, record):
    verdict = Verdict(seed, error=record["error"] and f"MPF stopped: {record['error']}")
    verdict.final_scores = record["states"][-1]["scores"] if record["states"] else []
    try:
        side = Backbox(machine)
        for step, theirs in zip(record["steps"], record["states"], strict=True):
            ours = side.play(*step)
            verdict.steps += 1
            for aspect in ASPECTS:
                if aspect not in verdict.differences and (found := list(_COMPARE[aspect](theirs, ours))):
                    what = "; ".join(found[:6]) + (f"; and {len(found) - 6} more" if len(found) > 6 else "")
                    played = record["steps"][: verdict.steps]
                    verdict.differences[aspect] = Difference(
                        aspect, verdict.steps, what, played, theirs["events"], ours["events"]
                    )
            if "turn" in verdict.differences:
                break  # from here on the two play different games
    except InputError as error:
        verdict.error = f"Backbox stopped: {error}"
    return verdict


def _unlike(what, theirs, ours):
    if theirs != ours:
        yield f"{what} is {theirs!r} in MPF and {ours!r} in Backbox"


def _turn(theirs, ours):
    yield from _unlike("game over", theirs["over"], ours["over"])
    if theirs["turn"] and not theirs["over"]:
        yield from _unlike("[player, ball, balls in play]", theirs["turn"], ours["turn"])


def _scores(theirs, ours):
    return _unlike("the score", theirs["scores"], ours["scores"]) if theirs["scores"] else ()


def _variables(theirs, ours):
    """A variable that was never set reads as 0 on both sides."""
    for number, (their_own, our_own) in enumerate(zip(theirs["variables"], ours["variables"], strict=False), 1):
        for name, value in their_own.items():
            yield from _unlike(f"player {number}'s {name}", value, our_own.get(name, 0))
    for name, value in theirs["machine_variables"].items():
        yield from _unlike(f"the machine's {name}", value, ours["machine_variables"].get(name) or 0)


def _modes(theirs, ours):
    if theirs["turn"] and not theirs["over"]:
        for name in theirs["all_modes"]:
            if name in ours["modes"] or name not in BUILT_IN_MODES:
                yield from _unlike(f"{name} running", name in theirs["modes"], ours["modes"].get(name, False))


def _lights(theirs, ours):
    """Those that no show or fade is changing in MPF. A lamp of one colour is compared as lit or dark."""
    if theirs["turn"] and not theirs["over"]:
        for name, (colour, has_colours) in theirs["lights"].items():
            our_colour = ours["lights"].get(name, 0)
            if has_colours:
                yield from _unlike(name, f"#{colour:06x}", f"#{our_colour:06x}")
            else:
                yield from _unlike(f"{name} lit", bool(colour), bool(our_colour))


_COMPARE = {
    "faults": lambda _, ours: ours["faults"],
    "turn": _turn,
    "scores": _scores,
    "variables": _variables,
    "modes": _modes,
    "lights": _lights,
}
