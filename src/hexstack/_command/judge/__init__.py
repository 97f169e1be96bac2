"""Tests solutions, and explains their failures. No module here knows a particular problem.

Start at judging.py, which runs the stages of the work in order. Each stage has a module:
scoring.py (the verdict), set_up.py, counterexample.py, cause.py and memory.py.
"""
