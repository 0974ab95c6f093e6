"""Limits, Ctrl-C, the GIL and processes."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pytest

import target_sudoku as ts

EMPTY, CLASH = "." * 81, "11" + "." * 79
NOISE = np.random.default_rng(0).integers(0, 1000, (2000, 81, 9))


@pytest.mark.parametrize(
    "call",
    [
        lambda _: ts.count(EMPTY),
        lambda _: ts.count([EMPTY] * 3),
        lambda _: ts.generate(17, kind="unique", attempts=2**32 - 1),
        lambda folder: ts.prove(values=NOISE, out=folder / "proof"),
    ],
)
def test_ctrl_c(call: Callable[[Path], object], tmp_path: Path) -> None:
    """The signal comes from a Python thread, which runs only if the GIL is released."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
        call(tmp_path)
    signal.signal(signal.SIGINT, before)
    for path in tmp_path.iterdir():
        assert path.suffix != ".part"
        assert "conclusion" in path.with_suffix(".pbp").read_text()


def test_a_stopped_search_says_so() -> None:
    result = ts.best(EMPTY, time_limit=0)
    assert result.status == "stopped" and result.bound and result.bound >= 2906
    assert ts.decode(NOISE[0], time_limit=0).status == "stopped"
    assert ts.best(EMPTY, time_limit=float("inf")).status == "optimal"
    with pytest.raises(TimeoutError):
        ts.solve(EMPTY, time_limit=0)


def test_a_batch_loses_no_result_to_a_limit() -> None:
    with pytest.raises(TimeoutError, match="index 1") as caught:
        ts.count([CLASH, EMPTY, CLASH], time_limit=0.3)
    first, second, third = vars(caught.value)["results"]
    assert first == third == 0 and isinstance(second, TimeoutError)


def test_threads_change_nothing() -> None:
    puzzles = ts.generate(24, count=200)
    each = [ts.best(puzzle) for puzzle in puzzles]
    assert ts.best(puzzles, threads=1) == ts.best(puzzles, threads=7) == each


def test_batches_work_after_a_fork() -> None:
    expected = ts.best([EMPTY, CLASH])
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(ts.best, ([EMPTY, CLASH],)).get(60) == expected
