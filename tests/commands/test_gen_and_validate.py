import pytest
from helpers import hexstack
from reference import stacks_answer
from runners import fault_in
from strategies import given, st

from hexstack import spiral, stacks

LEGAL = "4 4\n0 0 0 0\n0 1 0 0\n0 0 2 0\n0 0 0 0\n1 1 1\n2 2 2\n3 3 3\n4 4 4\n"


@pytest.mark.usefixtures("backend")
@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("spiral --queries 3", "3/7125/8780/9508/"),
        ("stacks -n 4 -k 4", "4 4/0 1 1 1/1 1 0 2/1 1 1 1/1 1 1 1/3 2 1/2 1 3/3 3 4/3 1 4/"),
        (
            "stacks -n 4 -k 4 --ends-on 150",
            "4 4/0 0 0 0/0 0 0 0/0 0 0 1/0 0 0 0/4 4 4/3 4 3/4 2 2/3 1 2/",
        ),
    ],
)
def test_a_seed_always_gives_the_same_bytes(arguments, expected):
    assert hexstack("gen", *arguments.split(), "--seed", 7).stdout.replace("\n", "/") == expected


def test_the_seed_is_told_when_it_was_not_given():
    done = hexstack("gen", "stacks")
    assert hexstack("gen", "stacks", "--seed", done.stderr.split()[3]).stdout == done.stdout


def test_size_and_colours():
    text = hexstack("gen", "stacks", "--size", 12, "--pieces", 9, "--red", 1).stdout
    (game,) = stacks.parse(text)
    assert (game.board, len(game.pieces)) == (((1,) * 12,) * 12, 9)
    assert set(spiral.parse(hexstack("gen", "spiral", "--max-tile", 1).stdout)) == {1}


@pytest.mark.parametrize(("problem", "turn"), [("stacks", 1), ("stacks", 1000), ("17780", 90)])
def test_ends_on(problem, turn):
    text = hexstack("gen", problem, "--ends-on", turn, "--seed", 1).stdout
    (game,) = stacks.parse(text)
    assert fault_in("stacks", text.encode()) is None
    assert stacks_answer(game.board, game.pieces, bottom_only=problem == "17780") == turn


def test_an_impossible_ending_gives_up():
    done = hexstack("gen", "stacks", "--blue", 1, "--ends-on", 5, "--budget", 0.2)
    assert (done.returncode, done.stdout, "found no game" in done.stderr) == (1, "", True)
    done = hexstack("gen", "stacks", "-n", 4, "--ends-on", 9999, "--budget", 0, "--seed", 1)
    assert "the nearest ended on turn " in done.stderr


def test_packages_with_other_private_cases_have_other_uuids(tmp_path):
    def described(folder, seed):
        arguments = "--suite", tmp_path / folder, "--icpc", "--count", 1, "--seed", seed
        assert hexstack("gen", "spiral", *arguments).returncode == 0
        return (tmp_path / folder / "problem.yaml").read_text()

    assert described("a", 1) == described("b", 1) != described("c", 2)


@pytest.mark.usefixtures("short_spiral_suite")
def test_private_cases_have_a_seed_that_cannot_be_guessed(tmp_path):
    def export(name, *seed):
        done = hexstack("gen", "spiral", "--suite", tmp_path / name, "--count", 1, *seed)
        return done.stderr, (tmp_path / name / "private-1.in").read_text()

    note, case = export("a")
    seed = int(note.split()[3])
    assert (seed > 2**64, export("b", "--seed", seed)) == (True, ("", case))
    note, case = export("c", "--seed", 1)
    assert ("can be guessed" in note, case.split()) == (True, ["3", "84", "56", "25"])


@pytest.mark.usefixtures("short_spiral_suite")
@pytest.mark.parametrize("form", [[], ["--icpc"]])
def test_cases_left_from_a_larger_export_are_told_and_kept(tmp_path, form):
    command = "gen", "spiral", "--suite", tmp_path, *form
    assert "also holds" not in hexstack(*command, "--count", 3).stderr
    for described in tmp_path.glob("problem.yaml"):  # it would stop a package of other cases
        described.unlink()
    assert "also holds 3 other cases, such as " in hexstack(*command).stderr
    assert len(list(tmp_path.rglob("private-*"))) == 6


@pytest.mark.parametrize(
    "arguments",
    [
        "stacks --size 13",
        "stacks --red 0.7 --blue 0.7",
        "stacks --queries 3",
        "spiral --blue 0",
        "spiral --icpc",
        "spiral --count 3",
        "stacks --suite x --size 5",
        "stacks --budget 5",
        "spiral --suite x --seed 0",
    ],
)
def test_bad_options(arguments, tmp_path):
    done = hexstack("gen", *arguments.split(), cwd=tmp_path)
    assert (done.returncode, done.stdout, list(tmp_path.iterdir())) == (2, "", [])


def test_the_suite_as_files_never_overwrites(tmp_path):
    assert hexstack("gen", "stacks", "--suite", tmp_path).returncode == 0
    inputs = sorted(tmp_path.glob("*.in"))
    assert len(list(tmp_path.iterdir())) == 2 * len(inputs) > 200
    answers = hexstack("solve", "stacks", stdin="".join(path.read_text() for path in inputs))
    assert answers.stdout == "".join(path.with_suffix(".out").read_text() for path in inputs)
    assert hexstack("gen", "stacks", "--suite", tmp_path).returncode == 0
    inputs[0].unlink()
    inputs[5].write_text("mine")
    assert hexstack("gen", "stacks", "--suite", tmp_path).returncode == 2
    assert (inputs[0].exists(), inputs[5].read_text()) == (False, "mine")


@pytest.mark.parametrize(
    ("problem", "text", "fault"),
    [
        ("stacks", "\ufeff" + LEGAL, "line 1: found a byte-order mark"),
        ("stacks", LEGAL.replace("\n", "\r\n"), "line 1: found a carriage return"),
        ("stacks", LEGAL.replace("1 0 0", "1 0 0 "), "line 3: found a stray space"),
        ("stacks", LEGAL.replace("0 1 0", "0 01 0"), "line 3: found '01'"),
        ("stacks", LEGAL.replace("0 1 0", "0\t1 0"), "line 3: found '0\\t1'"),
        ("stacks", LEGAL.replace("0 2 0", "0 3 0"), "line 4: colour of row 3, column 3"),
        ("stacks", LEGAL.replace("2 2 2", "1 1 2"), "line 7: piece 2: found row 1, column 1"),
        ("stacks", LEGAL[:-1], "line 9: found the end of the file, expected a line feed"),
        ("stacks", LEGAL[:-6], "line 9: found the end of the file, expected piece 4 of 4"),
        ("stacks", LEGAL + "\n", "line 10: found a blank line"),
        ("stacks", LEGAL * 2, "line 10: found '4 4'"),
        ("stacks", "13 4\n", "line 1: N: found 13, expected 4 to 12"),
        ("stacks", "4 3\n", "line 1: K: found 3, expected 4 to 10"),
        ("spiral", "201\n", "line 1: count of queries: found 201"),
        ("spiral", "1\n10001\n", "line 2: tile number: found 10001"),
        ("spiral", "2\n1 2\n", "line 2: found 2 numbers, expected 1"),
    ],
)
def test_faults(problem, text, fault):
    assert fault_in(problem, text.encode()).startswith(fault)


@given(st.binary(max_size=30))
def test_arbitrary_bytes_are_a_fault_with_a_line(data):
    assert fault_in("stacks", b"4 4\n" + data).startswith("line ")


def test_exit_codes(tmp_path):
    good, bad = tmp_path / "good.in", tmp_path / "bad.in"
    good.write_bytes(LEGAL.encode())
    bad.write_bytes(b"4\n")
    both = hexstack("validate", "stacks", bad, good)
    assert (both.returncode, both.stdout.splitlines()[1]) == (1, f"{good}: valid")
    assert hexstack("validate", "stacks", good).returncode == 0
    assert hexstack("validate", "stacks", tmp_path / "*.in").stdout == both.stdout
    assert hexstack("validate", "stacks", "--icpc", stdin=LEGAL).returncode == 42
    assert hexstack("validate", "stacks", "--icpc", good, bad).returncode == 43
    assert hexstack("validate", "stacks", tmp_path / "none").returncode == 2
