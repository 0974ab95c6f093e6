"""OR-Tools CP-SAT as a peer (pip install ortools)."""

import time

from line_protocol import GROUPS, TIME_LIMIT_SECONDS, Result, serve
from ortools.sat.python import cp_model


def maximize(allowed: list[bool], gains: list[int]) -> Result:
    model = cp_model.CpModel()
    variables = [model.new_int_var(0, int(free), "") for free in allowed]
    for group in GROUPS:
        model.add_exactly_one([variables[index] for index in group])
    if any(gains):
        model.maximize(cp_model.LinearExpr.weighted_sum(variables, gains))

    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    # Without the full linear relaxation, one worker takes minutes on a sparse grid.
    solver.parameters.linearization_level = 2
    solver.parameters.max_time_in_seconds = TIME_LIMIT_SECONDS
    start = time.perf_counter_ns()
    status = solver.solve(model)
    nanoseconds = time.perf_counter_ns() - start

    chosen: list[int] | str = "none" if status == cp_model.INFEASIBLE else "stopped"
    if status == cp_model.OPTIMAL:
        chosen = [
            index for index, variable in enumerate(variables) if solver.value(variable)
        ]
    return Result(chosen, nanoseconds, solver.num_branches)


if __name__ == "__main__":
    serve(maximize)
