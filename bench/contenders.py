"""A *workload* is one job, such as the largest spiral input. A *contender* is one way to do it.

Each contender's key is the word for it in a benchmark's name, which `-k` can match.
"""

CYTHON, FALLBACK, PLAIN_C = "cython", "fallback", "plain-c"
# Cython without its later steps, to show what each step adds.
MOVE_ALONE, WITH_CYCLES = "cython-move-alone", "cython-with-cycle-detection"
LABELS = {
    CYTHON: "Cython",
    FALLBACK: "fallback",
    PLAIN_C: "plain C",
    MOVE_ALONE: "our move alone",
    WITH_CYCLES: "with cycle detection",
}
STEPS = [PLAIN_C, MOVE_ALONE, WITH_CYCLES, CYTHON]
