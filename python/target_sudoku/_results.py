"""What the functions return."""

from typing import Literal, NamedTuple, TypeAlias

Rows: TypeAlias = list[list[int]]
"""Nine rows of nine digits, with 0 for a blank."""

Status: TypeAlias = Literal["optimal", "infeasible", "stopped"]
"""The first two are proven. After "stopped", a result holds the best so far, if any."""


class Best(NamedTuple):
    """The best completion. No completion beats `bound`."""

    status: Status
    score: int | None
    bound: int | None
    grid: Rows | None


class Scored(NamedTuple):
    """A completion and its score."""

    score: int
    grid: Rows


class Repair(NamedTuple):
    """The puzzle without the fewest clues, and a completion that tells what they become.

    `dropped` counts them, and `cells` has the row and column of each, counted from 0.
    A puzzle that still has pencil marks is a string of 729 characters.
    """

    dropped: int
    cells: list[tuple[int, int]]
    puzzle: Rows | str
    grid: Rows


class Overruled(NamedTuple):
    """A cell, counted from 0, whose likeliest class is not the one read. Blank is 0."""

    row: int
    column: int
    seen: int
    read: int


class Reading(NamedTuple):
    """The likeliest clues and their solution. A score is a sum of round(1000 ln p)."""

    status: Status
    score: int | None
    bound: int | None
    grid: Rows | None
    puzzle: Rows | None
    overruled: list[Overruled]
