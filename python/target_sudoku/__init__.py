"""Completes a sudoku for the best score and proves it; reads one from a classifier's output.

Each function takes one problem, or a batch that it spreads over all cores.
"""

from ._native import (
    __version__,
    best,
    count,
    decode,
    generate,
    prove,
    repair,
    solve,
    top,
)
from ._results import Best, Overruled, Reading, Repair, Scored

__all__ = [
    "Best",
    "Overruled",
    "Reading",
    "Repair",
    "Scored",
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
