"""OR-Tools CP-SAT as a peer (pip install ortools)."""

import time

from line_protocol import GROUPS, Result, Setting, serve
from ortools.sat.python import cp_model


def maximize(allowed: list[bool], gains: list[int], setting: Setting) -> Result:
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
    solver.parameters.max_time_in_seconds = setting.seconds
    if setting.name != "presolve":
        solver.parameters.cp_model_presolve = False
        solver.parameters.cp_model_probing_level = 0
        solver.parameters.symmetry_level = 0
    if setting.name == "core":
        # Plain clause learning, which suits few small values, or no objective at all.
        solver.parameters.optimize_with_core = True
        solver.parameters.linearization_level = 0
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
    serve(maximize, "no-presolve")
