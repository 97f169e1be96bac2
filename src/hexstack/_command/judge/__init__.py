"""Tests solutions, and explains their failures. No module here knows a particular problem.

Start at judging.py, which runs the stages in order. Each stage returns the evidence that it found:
scoring.py (the verdict), set_up.py, counterexample.py, cause.py and memory.py. Then diagnosis.py
decides from that evidence what the student is told.
"""
