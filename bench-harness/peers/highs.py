"""The HiGHS mixed-integer solver as a peer (pip install highspy)."""

import time

import highspy
from line_protocol import GROUPS, Result, Setting, serve


def maximize(allowed: list[bool], gains: list[int], setting: Setting) -> Result:
    model = highspy.HighsLp()
    model.sense_ = highspy.ObjSense.kMaximize
    model.num_col_, model.num_row_ = 729, len(GROUPS)
    model.col_cost_ = [float(gain) for gain in gains]
    model.col_lower_, model.col_upper_ = [0.0] * 729, [float(free) for free in allowed]
    model.integrality_ = [highspy.HighsVarType.kInteger] * 729
    model.row_lower_ = model.row_upper_ = [1.0] * len(GROUPS)
    model.a_matrix_.format_ = highspy.MatrixFormat.kRowwise
    model.a_matrix_.start_ = list(range(0, 9 * len(GROUPS) + 1, 9))
    model.a_matrix_.index_ = [index for group in GROUPS for index in group]
    model.a_matrix_.value_ = [1.0] * (9 * len(GROUPS))

    solver = highspy.Highs()  # type: ignore[no-untyped-call]
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("threads", 1)
    # The default gap would accept a score that is not the best.
    solver.setOptionValue("mip_rel_gap", 0.0)
    solver.setOptionValue("time_limit", setting.seconds)
    if setting.name != "presolve":
        solver.setOptionValue("presolve", "off")
        solver.setOptionValue("mip_heuristic_run_feasibility_jump", False)
    solver.passModel(model)
    start = time.perf_counter_ns()
    solver.run()
    nanoseconds = time.perf_counter_ns() - start

    status = solver.getModelStatus()
    chosen: list[int] | str = (
        "none" if status == highspy.HighsModelStatus.kInfeasible else "stopped"
    )
    if status == highspy.HighsModelStatus.kOptimal:
        chosen = [
            index for index, x in enumerate(solver.getSolution().col_value) if x > 0.5
        ]
    return Result(chosen, nanoseconds, max(solver.getInfo().mip_node_count, 0))


if __name__ == "__main__":
    serve(maximize, "no-presolve")
