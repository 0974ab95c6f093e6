"""Reads sudokus that are drawn with handwritten digits, and prints how many come out right.

python photos.py [PICTURE]   also draws one grid that was corrected
"""

import sys

import numpy as np
from numpy.typing import NDArray
from sklearn.datasets import load_digits
from sklearn.linear_model import LogisticRegression

import target_sudoku as ts

GRIDS, CLUES, NOISE = 1000, 30, 2.0
random = np.random.default_rng(0)


def photograph(images: NDArray[np.float64]) -> NDArray[np.float64]:
    return images + random.normal(0, NOISE, images.shape)


def draw(photo: NDArray[np.float64], reading: ts.Reading, path: str) -> None:
    from matplotlib.figure import Figure

    assert reading.grid and reading.puzzle
    figure = Figure(figsize=(8, 4), layout="constrained")
    left, right = figure.subplots(1, 2)
    cells = np.pad(photo.reshape(9, 9, 8, 8), [(0, 0), (0, 0), (1, 1), (1, 1)])
    pixels = cells.swapaxes(1, 2).reshape(90, 90)
    left.imshow(pixels, cmap="gray_r", vmin=0, vmax=16, extent=(0, 9, 9, 0))
    for (row, column), digit in np.ndenumerate(reading.grid):
        shade = "black" if reading.puzzle[row][column] else "darkgray"
        right.text(column + 0.5, row + 0.7, str(digit), ha="center", size=15, c=shade)
    for row, column, seen, _ in reading.overruled:
        right.text(column + 0.06, row + 0.33, str(seen or "_"), size=9, c="red")
    for side, title in (left, "The photo"), (right, "Decoded (red: the classifier)"):
        widths = [2, 0.5, 0.5] * 3 + [2]
        side.hlines(range(10), 0, 9, "black", linewidths=widths)
        side.vlines(range(10), 0, 9, "black", linewidths=widths)
        for row, column, _, _ in reading.overruled:
            x, y = column + np.array([0, 1, 1, 0, 0]), row + np.array([0, 0, 1, 1, 0])
            side.plot(x, y, "red")
        side.set(title=title, xlim=(-0.1, 9.1), ylim=(9.1, -0.1), aspect=1)
        side.axis("off")
    figure.savefig(path, dpi=90)


# Class 0 is a blank. Half the images train the classifier, and the others draw the puzzles.
images, labels = load_digits(return_X_y=True)
images[labels == 0] = 0
half = len(images) // 2
classifier = LogisticRegression(C=0.05, max_iter=1000)
classifier.fit(photograph(images[:half]), labels[:half])

puzzles = np.array(ts.generate(CLUES, kind="unique", count=GRIDS))
photos = np.zeros((GRIDS, 9, 9, 64))
for label in range(10):
    unseen = images[half:][labels[half:] == label]
    photos[puzzles == label] = random.choice(unseen, np.sum(puzzles == label))
photos = photograph(photos)
probabilities = classifier.predict_proba(photos.reshape(-1, 64)).reshape(-1, 81, 10)

seen = probabilities.argmax(axis=2).reshape(-1, 9, 9)
readings = ts.decode(probabilities, unique=True)
truth = ts.solve(puzzles)
print(f"clues read right  {np.mean((seen == puzzles)[puzzles > 0]):6.1%}")
for name, grids in {
    "classifier alone": ts.solve(seen),
    "decode": [reading.grid for reading in ts.decode(probabilities)],
    "decode, unique": [reading.grid for reading in readings],
}.items():
    print(f"{name:17} {np.mean([a == b for a, b in zip(grids, truth)]):6.1%}")

if len(sys.argv) > 1:
    fixed = (
        i for i, it in enumerate(readings) if it.grid == truth[i] and it.overruled[2:]
    )
    index = next(fixed)
    draw(photos[index], readings[index], sys.argv[1])
