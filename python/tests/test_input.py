"""Every form of an argument gives the same result, or an error that names the cause."""

import json
from typing import Any

import numpy as np
import pytest

import target_sudoku as ts

SAMPLE = (
    "7..9....11....59.....2...8...5.2...3......648413........7..2.9.2.1.6.8.4.8.5.4.12"
)
CELLS = np.array(list(SAMPLE.replace(".", "0")), int).reshape(9, 9)
ROWS = [SAMPLE[at : at + 9] for at in range(0, 81, 9)]
VALUES = np.random.default_rng(1).integers(0, 100, (81, 9))


@pytest.mark.parametrize(
    "puzzle",
    [
        SAMPLE.encode(),
        "\n".join(ROWS),
        str(CELLS),
        ROWS,
        list(SAMPLE),
        [list(row) for row in ROWS],
        np.array(ROWS),
        CELLS.tolist(),
        list(CELLS),
        list(CELLS.ravel()),
        tuple(CELLS.ravel().tolist()),
        np.ma.masked_array(CELLS + 5 * (CELLS == 0), CELLS == 0),
    ],
    ids=lambda puzzle: type(puzzle).__name__,
)
def test_forms_of_a_puzzle(puzzle: Any) -> None:
    assert ts.best(puzzle) == ts.best(SAMPLE)
    assert ts.best([puzzle] * 9) == [ts.best(SAMPLE)] * 9


@pytest.mark.parametrize("kind", [*"bBhHiIqQefdgO", ">i4", ">f8"])
def test_types_and_layouts(kind: str) -> None:
    values = VALUES.astype(kind)
    packed = np.zeros((81, 9), [("pad", "u1"), ("value", kind)])
    packed["value"] = values
    for layout in (
        values.ravel(),
        values.reshape(9, 9, 9),
        np.asfortranarray(values),
        values[::-1].copy()[::-1],
        packed["value"],
    ):
        assert ts.best(SAMPLE, values=layout) == ts.best(SAMPLE, values=VALUES.tolist())


def test_tables_as_text_and_as_booleans() -> None:
    text = json.dumps(VALUES.tolist())
    assert ts.best(SAMPLE, values=text) == ts.best(SAMPLE, values=VALUES)
    assert ts.best(values=CELLS[..., None] == np.arange(1, 10)).score == 30


def test_batches_pair_up() -> None:
    tables = np.stack([VALUES + shift for shift in range(9)])
    scores = [ts.best(SAMPLE, values=table).score for table in tables]
    for puzzles in SAMPLE, [SAMPLE] * 9, np.stack([CELLS] * 9):
        assert [it.score for it in ts.best(puzzles, values=tables)] == scores
    assert ts.solve([]) == ts.solve(np.zeros((0, 81))) == []


ENDLESS: list[Any] = []
ENDLESS.append(ENDLESS)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"puzzle": SAMPLE[1:]}, "found 80"),
        ({"puzzle": f"{SAMPLE}\n{SAMPLE}"}, "more than one"),
        ({"puzzle": [SAMPLE, SAMPLE[1:]]}, r"puzzle\[1\]"),
        ({"puzzle": CELLS * 2}, "14 in row 1, column 1"),
        ({"puzzle": CELLS + 0.5}, "7.5 in row 1"),
        ({"puzzle": CELLS[:8]}, r"found \(8, 9\)"),
        ({"puzzle": [[0] * 9] * 8 + [[0] * 8]}, r"shape \(8,\)"),
        ({"puzzle": ENDLESS}, "expected the shape"),
        ({"puzzle": SAMPLE, "weights": CELLS * 10_000}, "to 32767"),
        ({"puzzle": SAMPLE, "weights": CELLS, "values": VALUES}, "not both"),
        ({"values": VALUES.T}, r"found \(9, 81\)"),
        ({"values": VALUES + 2**32}, "to 1048576"),
        ({"values": VALUES + 0.5}, "not a whole number"),
        ({"values": VALUES * np.nan}, "NaN"),
        ({"values": VALUES * 1j}, "not a real number"),
        ({"values": [10**400] * 729}, "not a real number"),
        ({"puzzle": [SAMPLE] * 2, "values": [VALUES] * 3}, "2 puzzles but 3 tables"),
        ({"puzzle": SAMPLE, "time_limit": float("nan")}, "time_limit"),
        ({"puzzle": SAMPLE, "threads": 0}, "threads is 0"),
    ],
)
def test_bad_input(arguments: dict[str, Any], cause: str) -> None:
    with pytest.raises(ValueError, match=cause):
        ts.best(**arguments)


@pytest.mark.parametrize(("bad", "cause"), [(np.nan, "NaN"), (-1, "negative")])
def test_bad_probabilities(bad: float, cause: str) -> None:
    tables = np.ones((2, 9, 9, 10))
    tables[1, 2, 3, 4] = bad
    with pytest.raises(ValueError, match=rf"\[1\].* 4 in row 3, column 4.*{cause}"):
        ts.decode(tables)
