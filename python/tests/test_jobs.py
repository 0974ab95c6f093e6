"""Each job's answers."""

import doctest
import pickle
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest

import target_sudoku as ts

ROOT = Path(__file__).parents[2]
SUITES = ROOT / "tests/data/suites"
SAMPLE = (
    "7..9....11....59.....2...8...5.2...3......648413........7..2.9.2.1.6.8.4.8.5.4.12"
)
EMPTY, CLASH = "." * 81, "11" + "." * 79


def cases(name: str) -> list[list[str]]:
    return [line.split() for line in (SUITES / name).read_text().splitlines()]


@pytest.mark.parametrize("page", ["python.md", "photos.md"])
def test_the_manual(page: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    text = (ROOT / "docs" / page).read_text().replace("```", "")
    examples = doctest.DocTestParser().get_doctest(text, {}, page, page, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert tried and not failed


@pytest.mark.parametrize("minimize", [False, True])
@pytest.mark.parametrize("suite", ["contest", "scattered", "weights/random"])
def test_suites(suite: str, minimize: bool) -> None:
    path = SUITES / f"{suite}.weights"
    weights = path.read_text() if path.exists() else None
    lines = cases(f"{suite}.txt")
    results = ts.best([line[0] for line in lines], weights=weights, minimize=minimize)
    scores = [str(result.score).lower() for result in results]
    assert scores == [line[1 + minimize] for line in lines]
    assert all(it.status == ("optimal" if it.grid else "infeasible") for it in results)


@pytest.mark.parametrize("suite", ["scans", "typos", "guesses"])
def test_values(suite: str) -> None:
    for text, highest in cases(f"values/{suite}.txt"):
        values = np.array(text.split(","), int).reshape(81, 9)
        result = ts.best(values=values)
        assert result.score == result.bound == int(highest)
        assert values[range(81), np.ravel(result.grid) - 1].sum() == result.score
        assert ts.best(values=-values, minimize=True).score == -result.score


def test_weights_that_change_are_prepared_again() -> None:
    weights = np.zeros(81, int)
    for weight in [*range(1, 12), 1, 2]:
        weights[0] = weight
        assert ts.best(EMPTY, weights=weights).score == 9 * weight
        assert ts.best(EMPTY, weights=weights, minimize=True).score == weight


def test_solve_count_and_top_agree() -> None:
    grids = ts.top(SAMPLE, 100_000)
    assert len(grids) == ts.count(SAMPLE) > ts.count(SAMPLE, 2) == 2
    assert [it.score for it in grids] == sorted(
        (it.score for it in grids), reverse=True
    )
    assert ts.solve(SAMPLE) in [it.grid for it in grids]
    assert (ts.solve(CLASH), ts.count(CLASH), ts.top(CLASH)) == (None, 0, [])


def test_repair_keeps_pencil_marks() -> None:
    marks = "1........" * 2 + ".23......" + "123456789" * 78
    repair = ts.repair(marks)
    assert repair.dropped == 1 and repair.cells in ([(0, 0)], [(0, 1)])
    assert repair.puzzle[18:] == marks[18:]
    assert pickle.loads(pickle.dumps(repair)) == repair


def test_generate() -> None:
    puzzles = ts.generate(26, kind="unique", seed=5, count=4)
    assert ts.count(puzzles) == [1] * 4 and np.count_nonzero(puzzles) == 4 * 26
    assert puzzles[0] == ts.generate(26, kind="unique", seed=5) != puzzles[1]
    assert ts.solve(ts.generate(24, kind="unsolvable")) is None
    with pytest.raises(ValueError, match="at least 17 clues"):
        ts.generate(16, kind="unique")


def test_prove(tmp_path: Path) -> None:
    assert ts.prove(SAMPLE, out=tmp_path / "a.b") == ts.best(SAMPLE)
    assert ts.prove([SAMPLE, CLASH], out=tmp_path / "c") == ts.best([SAMPLE, CLASH])
    assert len(list(tmp_path.iterdir())) == 6
    for stem, bounds in ("a.b", "-2829"), ("c-1", "-2829"), ("c-2", "INF"):
        files = [tmp_path / f"{stem}.{end}" for end in ("opb", "pbp")]
        assert f"conclusion BOUNDS {bounds}" in files[1].read_text()
        if checker := shutil.which("veripb"):
            subprocess.run([checker, *files], check=True)


def test_a_proof_that_is_not_whole_leaves_no_file(tmp_path: Path) -> None:
    ts.prove(SAMPLE, out=tmp_path / "a")
    assert ts.prove(EMPTY, out=tmp_path / "a", time_limit=0).status == "stopped"
    with pytest.raises(FileNotFoundError, match="a.opb"):
        ts.prove(SAMPLE, out=tmp_path / "missing/a")
    assert not list(tmp_path.iterdir())
