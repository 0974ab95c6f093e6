"""What the optimisers share: the line protocol, and a sudoku as 729 binary variables.

Variable `cell * 9 + digit - 1` says that the cell holds the digit.
"""

import sys
from collections.abc import Callable
from typing import NamedTuple

_ROWS = [[row * 9 + column for column in range(9)] for row in range(9)]
_COLUMNS = [[row * 9 + column for row in range(9)] for column in range(9)]
_BOXES = [[c for c in range(81) if c // 27 * 3 + c % 9 // 3 == box] for box in range(9)]
UNITS = _ROWS + _COLUMNS + _BOXES
# Exactly one variable of each group is true.
GROUPS = [list(range(cell * 9, cell * 9 + 9)) for cell in range(81)] + [
    [cell * 9 + digit for cell in unit] for unit in UNITS for digit in range(9)
]


class Setting(NamedTuple):
    """How to run the optimiser, and for how long on each puzzle."""

    name: str
    seconds: float


class Result(NamedTuple):
    """The true variables of an optimum, or else `none` or `stopped`; and what that cost."""

    chosen: list[int] | str
    nanoseconds: int
    nodes: int


def allowed_variables(puzzle: str) -> list[bool]:
    if len(puzzle) == 729:
        return [mark != "." for mark in puzzle]
    return [clue in (".", digit) for clue in puzzle for digit in "123456789"]


def values_of(table: list[int]) -> list[int]:
    """From 729 values, or from 81 weights."""
    if len(table) == 729:
        return table
    return [weight * digit for weight in table for digit in range(1, 10)]


def serve(
    maximize: Callable[[list[bool], list[int], Setting], Result], default: str
) -> None:
    """Answers requests with `maximize(allowed, gains, setting)` until standard input ends."""
    setting = Setting(default, 60.0)
    maximize(
        [True] * 729, [0] * 729, setting
    )  # A first call pays for loading the library.
    for header in sys.stdin:
        job, *words = header.split()
        puzzles = list(iter(lambda: sys.stdin.readline().strip(), ""))
        if job == "setting":
            setting = Setting(words[0], float(words[1]))
            continue
        if job not in ("max", "min", "solve"):
            sys.exit(f"an optimiser cannot {job}")
        points = values_of([int(word) for word in words] or [0] * 81)
        gains = [-point for point in points] if job == "min" else points
        for puzzle in puzzles:
            chosen, nanoseconds, nodes = maximize(
                allowed_variables(puzzle), gains, setting
            )
            if isinstance(chosen, str):
                answer = chosen
            elif job == "solve":
                answer = "".join(str(variable % 9 + 1) for variable in chosen)
            else:
                answer = str(sum(points[variable] for variable in chosen))
            print(answer, nanoseconds, nodes)
        sys.stdout.flush()
