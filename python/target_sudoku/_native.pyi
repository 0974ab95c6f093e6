from collections.abc import Sequence
from os import PathLike
from typing import Any, Literal, Protocol, SupportsIndex, TypeAlias, overload

from ._results import Best, Reading, Repair, Rows, Scored

class _Array(Protocol):
    def __array__(self) -> Any: ...

_One: TypeAlias = str | bytes | Sequence[float | None]
# Only its shape tells whether this is one problem or a batch, so the result is left open.
_Any: TypeAlias = _Array | Sequence[Any]
_Kind: TypeAlias = Literal[
    "solvable", "unique", "minimal", "unique_optimum", "unsolvable"
]

__all__ = [
    "__version__",
    "best",
    "count",
    "decode",
    "generate",
    "prove",
    "repair",
    "solve",
    "top",
]
__version__: str

@overload
def best(
    puzzle: _One | None = None,
    *,
    weights: _One | None = None,
    values: _One | None = None,
    minimize: bool = False,
    time_limit: float | None = None,
    threads: int | None = None,
) -> Best: ...
@overload
def best(
    puzzle: _Any | None = None,
    *,
    weights: _Any | None = None,
    values: _Any | None = None,
    minimize: bool = False,
    time_limit: float | None = None,
    threads: int | None = None,
) -> Any: ...
@overload
def prove(
    puzzle: _One | None = None,
    *,
    out: str | PathLike[str],
    weights: _One | None = None,
    values: _One | None = None,
    minimize: bool = False,
    time_limit: float | None = None,
    threads: int | None = None,
) -> Best: ...
@overload
def prove(
    puzzle: _Any | None = None,
    *,
    out: str | PathLike[str],
    weights: _Any | None = None,
    values: _Any | None = None,
    minimize: bool = False,
    time_limit: float | None = None,
    threads: int | None = None,
) -> Any: ...
@overload
def top(
    puzzle: _One | None = None,
    k: SupportsIndex | None = None,
    *,
    weights: _One | None = None,
    values: _One | None = None,
    minimize: bool = False,
    time_limit: float | None = None,
    threads: int | None = None,
) -> list[Scored]: ...
@overload
def top(
    puzzle: _Any | None = None,
    k: SupportsIndex | None = None,
    *,
    weights: _Any | None = None,
    values: _Any | None = None,
    minimize: bool = False,
    time_limit: float | None = None,
    threads: int | None = None,
) -> Any: ...
@overload
def solve(
    puzzle: _One, *, time_limit: float | None = None, threads: int | None = None
) -> Rows | None: ...
@overload
def solve(
    puzzle: _Any, *, time_limit: float | None = None, threads: int | None = None
) -> Any: ...
@overload
def count(
    puzzle: _One,
    limit: SupportsIndex | None = None,
    *,
    time_limit: float | None = None,
    threads: int | None = None,
) -> int: ...
@overload
def count(
    puzzle: _Any,
    limit: SupportsIndex | None = None,
    *,
    time_limit: float | None = None,
    threads: int | None = None,
) -> Any: ...
@overload
def repair(
    puzzle: _One, *, time_limit: float | None = None, threads: int | None = None
) -> Repair: ...
@overload
def repair(
    puzzle: _Any, *, time_limit: float | None = None, threads: int | None = None
) -> Any: ...
@overload
def decode(
    probabilities: _One,
    unique: bool = False,
    *,
    time_limit: float | None = None,
    threads: int | None = None,
) -> Reading: ...
@overload
def decode(
    probabilities: _Any,
    unique: bool = False,
    *,
    time_limit: float | None = None,
    threads: int | None = None,
) -> Any: ...
@overload
def generate(
    clues: SupportsIndex | None = None,
    *,
    kind: _Kind = "solvable",
    seed: SupportsIndex | None = None,
    count: None = None,
    weights: _Any | None = None,
    values: _Any | None = None,
    minimize: bool = False,
    attempts: int | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
) -> Rows: ...
@overload
def generate(
    clues: SupportsIndex | None = None,
    *,
    kind: _Kind = "solvable",
    seed: SupportsIndex | None = None,
    count: SupportsIndex,
    weights: _Any | None = None,
    values: _Any | None = None,
    minimize: bool = False,
    attempts: int | None = None,
    time_limit: float | None = None,
    threads: int | None = None,
) -> list[Rows]: ...
