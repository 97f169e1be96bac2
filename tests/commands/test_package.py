import runpy
import zipfile
from pathlib import Path

import pytest
from helpers import hexstack
from runners import ScriptRunner, fault_in, problem_named
from strategies import given, st

from hexstack import stacks

PROBLEMS = ["spiral", "stacks", "stacks-bottom"]


@pytest.mark.parametrize("name", PROBLEMS)
def test_a_package_stands_alone(name, tmp_path):
    assert hexstack("gen", name, "--suite", tmp_path, "--icpc").returncode == 0
    files = {path.relative_to(tmp_path).as_posix() for path in tmp_path.rglob("*")}
    assert files >= {"problem.yaml", ".timelimit", "problem_statement/problem.en.tex"}
    assert ("below it" in (tmp_path / "problem.txt").read_text()) == (name == "stacks-bottom")
    solution = (tmp_path / "submissions/accepted/solution.py").read_text()
    runner = ScriptRunner(f"__name__ = '__main__'\n{solution}")
    is_legal = runpy.run_path(str(tmp_path / "input_validators/validate.py"))["is_legal"]
    samples, secret = (sorted(tmp_path.glob(f"data/{kind}/*.in")) for kind in ("sample", "secret"))
    assert all(is_legal(path.read_bytes()) for path in samples + secret)
    for path in samples + secret[::12]:
        assert runner.run(path.read_text(), 9).stdout == path.with_suffix(".ans").read_text()
    assert len(samples) == 3


@pytest.mark.parametrize("name", PROBLEMS[1:])
def test_samples_can_be_traced_by_hand(name):
    outcomes = stacks.outcome_many(
        problem_named(name).samples(), max_turns=5, bottom_only=name != "stacks"
    )
    assert [outcome.status for outcome in outcomes] == ["ends", "ends", "never"]


@pytest.mark.parametrize("name", PROBLEMS[:2])
def test_the_packaged_validator_agrees_with_validate(name):
    problem, names = problem_named(name), {}
    exec(problem.package().validator, names)
    legal = problem.text(problem.samples()[0])

    @given(st.integers(0, len(legal)), st.integers(0, 2), st.text("01235 \n\r-", max_size=2))
    def agrees(start, length, new):
        data = (legal[:start] + new + legal[start + length :]).encode()
        assert names["is_legal"](data) == (fault_in(name, data) is None)

    agrees()


@pytest.mark.usefixtures("in_an_empty_folder", "short_spiral_suite")
def test_zips_and_private_cases():
    for name, seed in (("a.zip", 1), ("b.ZIP", 1), ("c.zip", 2), ("folder", 1)):
        done = hexstack("gen", "spiral", "--suite", name, "--icpc", "--count", 12, "--seed", seed)
        assert done.stdout == f"Wrote 21 cases to {name}\n"
    assert Path("a.zip").read_bytes() == Path("b.ZIP").read_bytes() != Path("c.zip").read_bytes()
    with zipfile.ZipFile("a.zip") as zipped:
        assert {"problem.yaml", "data/secret/private-12.ans"} <= set(zipped.namelist())
        assert all(
            zipped.read(name) == Path("folder", name).read_bytes() for name in zipped.namelist()
        )
    assert hexstack("gen", "spiral", "--suite", "a.zip").returncode == 2
    assert "--seed" in hexstack("gen", "spiral", "--suite", "plain", "--count", 1).stderr
