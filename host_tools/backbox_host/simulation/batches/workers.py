"""Plays batches side by side, each in a new Python, so that on no system can one affect another."""

import os
import pickle
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress

from backbox_host.common.errors import BackboxError
from backbox_host.simulation.batches import worker
from backbox_host.simulation.batches.worker import Job, Played

_COMMAND = (sys.executable, "-P", "-c", f"from {worker.__name__} import main; main()")
_LOOK_S = 0.1


def cores() -> int:
    """Those that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _Workers:
    def __init__(self) -> None:
        self.games_played: dict[int, float] = {}  # by batch
        self._running: set[subprocess.Popen[bytes]] = set()
        self._has_stopped = False
        self._lock = threading.Lock()
        self._environment = os.environ | {
            "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
            "PYTHONIOENCODING": "utf-8",
        }

    def play(self, job: Job) -> tuple[Played | BackboxError, str]:
        """Also gives what was written to stderr, as by the rules' `print`."""
        with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as said:
            with self._lock:
                if self._has_stopped:
                    return BackboxError("Stopped."), ""
                pipe = subprocess.PIPE
                process = subprocess.Popen(_COMMAND, stdin=pipe, stdout=pipe, stderr=said, env=self._environment)
                self._running.add(process)
            result = None
            with suppress(OSError, EOFError, pickle.UnpicklingError), process:
                result = self._follow(process, job)
            process.wait()
            with self._lock:
                self._running.remove(process)
            number = job.batch.number
            what = f"Batch {number} ended with no result (exit status {process.returncode})."
            said.seek(0)
            return result or BackboxError(f"{what} To play it alone, add --batch {number}."), said.read()

    def _follow(self, process: "subprocess.Popen[bytes]", job: Job) -> Played | BackboxError:
        assert process.stdin
        assert process.stdout
        pickle.dump(job, process.stdin)
        process.stdin.close()
        while not isinstance(message := pickle.load(process.stdout), Played | BackboxError):
            self.games_played[job.batch.number] = message * job.batch.games
        return message

    def stop(self) -> None:
        with self._lock:
            self._has_stopped = True
            for process in self._running:
                process.kill()


def play_batches(jobs: Sequence[Job], progress: Callable[[float], object]) -> list[Played]:
    """As if one after another: it ends at the first error, or with the first batch whose games never ended."""
    workers, games = _Workers(), sum(job.batch.games for job in jobs)
    results = []
    with ThreadPoolExecutor(cores()) as threads:
        try:
            for future in [threads.submit(workers.play, job) for job in jobs]:
                while wait([future], _LOOK_S).not_done:
                    progress(sum(workers.games_played.copy().values()) / games)
                result, said = future.result()
                sys.stderr.write(said)
                if isinstance(result, BackboxError):
                    raise result
                results.append(result)
                if not result.report["finished"]:
                    break
        finally:
            threads.shutdown(wait=False, cancel_futures=True)
            workers.stop()
    return results
