"""Times whole calls on a full grid, in microseconds.

There is nothing to search for, so each bounds what Python adds to the library's time.
"""

import timeit
from collections.abc import Callable

import numpy as np

import target_sudoku as ts

GRID = (
    "754938261128645937639217485865429173972351648413876529547182396291763854386594712"
)
CELLS = np.array(list(GRID), int).reshape(9, 9)
ROWS = CELLS.tolist()
VALUES = np.arange(729).reshape(81, 9) % 7
LISTS = VALUES.tolist()

calls: dict[str, Callable[[], object]] = {
    "solve(string)": lambda: ts.solve(GRID),
    "best(string)": lambda: ts.best(GRID),
    "best(lists)": lambda: ts.best(ROWS),
    "best(array)": lambda: ts.best(CELLS),
    "best(array, weights=array)": lambda: ts.best(CELLS, weights=CELLS),
    "best(string, values=array)": lambda: ts.best(GRID, values=VALUES),
    "best(string, values=lists)": lambda: ts.best(GRID, values=LISTS),
}
for name, call in calls.items():
    print(f"{name:28}{min(timeit.repeat(call, number=10_000, repeat=9)) * 100:5.1f}")
