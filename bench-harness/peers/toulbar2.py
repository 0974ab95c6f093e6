"""The toulbar2 solver of cost function networks as a peer (pip install pytoulbar2)."""

import math
import time

import pytoulbar2  # type: ignore[import-untyped]
from line_protocol import UNITS, Result, Setting, serve


def maximize(allowed: list[bool], gains: list[int], setting: Setting) -> Result:
    network = pytoulbar2.CFN()
    for cell in range(81):
        network.AddVariable(f"cell{cell}", range(9))
    start = None
    try:
        for cell in range(81):
            marks = range(cell * 9, cell * 9 + 9)
            most = max(gains[mark] for mark in marks)
            network.AddFunction([cell], [most - gains[mark] for mark in marks])
        for mark in range(729):
            if not allowed[mark]:
                network.CFN.wcsp.remove(mark // 9, mark % 9)
        for unit in UNITS:
            network.AddAllDifferent(unit, encoding=setting.name)
        start = time.perf_counter_ns()
        # Its timer counts whole seconds.
        found = network.Solve(timeLimit=math.ceil(setting.seconds))
    except network.Contradiction:
        found = None
    nanoseconds = time.perf_counter_ns() - start if start else 0
    network.CFN.timerStop()

    chosen: list[int] | str = "none"
    if nanoseconds >= math.ceil(setting.seconds) * 0.99e9:
        chosen = "stopped"
    elif found:
        chosen = [cell * 9 + bit for cell, bit in enumerate(found[0])]
    return Result(chosen, nanoseconds, network.GetNbNodes())


if __name__ == "__main__":
    serve(maximize, "hungarian")
