#!/usr/bin/env python3
"""Counts the engine's instructions, and fails if any count is over 5% above its baseline.

Needs an x86-64 CPU with AVX2, and a recent Valgrind: 3.27 runs this compiler's code, and 3.19 does
not. Installs the runner of gungraun, which is iai-callgrind under its present name, on first use.
"""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
BASELINE = HERE / "instructions.json"
TOLERANCE = 0.05
# The same as the library's in Cargo.toml, or the runner refuses to run.
RUNNER_VERSION = "0.20.2"


def installed_runner() -> Path:
    target = Path(os.environ.get("CARGO_TARGET_DIR", HERE.parent / "target")).resolve()
    root = target / f"gungraun-runner-{RUNNER_VERSION}"
    runner = root / "bin" / "gungraun-runner"
    if not runner.exists():
        print(f"installing {root.name}, once", file=sys.stderr)
        install = (
            f"cargo install --locked --debug {runner.name}@{RUNNER_VERSION} --root"
        )
        subprocess.run([*install.split(), root], check=True)
    return runner


def measure() -> dict[str, int]:
    bench = (
        "cargo bench --no-default-features --features callgrind --bench instructions"
    )
    runner = installed_runner()
    print("building the benchmarks, and running them under Valgrind", file=sys.stderr)
    summaries = subprocess.check_output(
        [
            *bench.split(),
            "--manifest-path",
            HERE / "Cargo.toml",
            "--",
            "--output-format=json",
        ],
        env=os.environ | {"GUNGRAUN_RUNNER": str(runner)},
    )
    counts = {}
    for summary in map(json.loads, summaries.splitlines()):
        count = summary["profiles"][0]["data"]["total"]["metrics"]["Ir"]["values"][
            "new"
        ]
        counts[f"{summary['function_name']}/{summary['id']}"] = count
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--renew", action="store_true", help="make these counts the baseline"
    )
    renew = parser.parse_args().renew
    counts = measure()
    if renew:
        BASELINE.write_text(json.dumps(counts, indent=2) + "\n")
    baseline = json.loads(BASELINE.read_text())
    if counts.keys() != baseline.keys():
        sys.exit("the baseline has other benchmarks: run again with --renew")
    growth = {name: count / baseline[name] - 1 for name, count in counts.items()}
    for name, count in counts.items():
        print(f"{name:36}{count:15,}{growth[name]:+9.1%}")
    if grown := [name for name in counts if growth[name] > TOLERANCE]:
        sys.exit(f"over {TOLERANCE:.0%} more (--renew if intended): {', '.join(grown)}")


if __name__ == "__main__":
    try:
        main()
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)  # Cargo has said why.
