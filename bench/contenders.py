"""A *workload* is one job, such as the largest spiral input. A *contender* is one way to do it.

Each contender's key is the word for it in a benchmark's name, which `-k` can match.
"""

CYTHON, FALLBACK, PLAIN_C = "cython", "fallback", "plain-c"
# Cython without its later steps, to show what each step adds.
MOVE_ALONE, WITH_CYCLES = "cython-move-alone", "cython-with-cycle-detection"
LADDER_ALONE = "cython-ladder-alone"
LABELS = {
    CYTHON: "Cython",
    FALLBACK: "fallback",
    PLAIN_C: "plain C",
    MOVE_ALONE: "our move alone",
    WITH_CYCLES: "with cycle detection",
    LADDER_ALONE: "our ladder alone",
}
SPIRAL_STEPS = (PLAIN_C, LADDER_ALONE, CYTHON)
GAME_STEPS = (PLAIN_C, MOVE_ALONE, WITH_CYCLES, CYTHON)


def steps_among(contenders):
    """The steps from plain C to Cython, if these contenders take them all."""
    return next((steps for steps in (SPIRAL_STEPS, GAME_STEPS) if {*steps} <= {*contenders}), ())
