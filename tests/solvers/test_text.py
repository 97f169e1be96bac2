import io
from pathlib import Path

import pytest
from helpers import mixed_games, stored_game
from strategies import example, given, settings, st

from hexstack import InputError, spiral, stacks, use_backend
from hexstack._common import decode
from hexstack._common.lines import Lines
from hexstack.spiral._kernels import kernels
from hexstack.spiral._parse import read_queries
from hexstack.stacks._parse import read_games

pytestmark = pytest.mark.usefixtures("backend")
GAME = stacks.Game(
    [[0, 1, 0, 2], [0, 0, 1, 0], [2, 0, 0, 0], [0, 1, 1, 0]],
    [(1, 1, 1), (2, 3, 4), (4, 4, 2), (3, 2, 3)],
)
TEXT = str(GAME)
ONE_LINE = TEXT.replace("\n", " ")
WIDE = "10 3\n" + "0 1 2 0 0 1 1 0 2 1\n" * 10 + "10 9 1\n2 10 4\n10 10 3\n"
QUERIES = "3\n20\n7\n331\n"
FULL_WIDTH = {ord("0") + digit: 0xFF10 + digit for digit in range(10)} | {ord(" "): 0x3000}

SAVED_FORMS = {
    "plain": lambda text: text,
    "bom": lambda text: text.encode("utf-8-sig"),
    "bom in a str": lambda text: "\ufeff" + text,
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-le"),
    "utf-16, big-endian": lambda text: f"입력 1\n{text}".encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "cp949": lambda text: f"예제 입력 2\n{text}".replace(" ", "\u3000").encode("cp949"),
    "cp1252": lambda text: text.replace(" ", "\xa0").replace("\n", "\xa0\n").encode("cp1252"),
    "cp949, all full-width": lambda text: text.translate(FULL_WIDTH).encode("cp949"),
    "utf-16, odd spaces": lambda text: text.replace(" ", "\u2009\u200b").encode("utf-16"),
    "utf-16, ends with an emoji": lambda text: f"{text}# 😀".encode("utf-16"),
    "cr": lambda text: text.replace("\n", "\r"),
    "unicode line ends": lambda text: text.replace("\n", "\u2028"),
    "no last line end": str.strip,
    "dos end mark": lambda text: text + "\x1a",
    "blank lines": lambda text: "\n \n" + text.replace("\n", " \n\n"),
    "tabs": lambda text: text.replace(" ", "\t"),
    "spreadsheet": lambda text: text.replace(" ", ";").replace("\n", ";;\n") + ";;;\n",
    "quoted cells": lambda text: '"' + text.strip().replace(" ", '","').replace("\n", '"\n"') + '"',
    "commas": lambda text: text.replace(" ", ", "),
    "odd spaces": lambda text: text.replace(" ", "\u2009\u200b").replace("\n", "\u202f\n"),
    "full-width digits": lambda text: text.replace("1", "\uff11"),
    "one line": lambda text: text.replace("\n", " "),
    "fence": lambda text: f"```text\n{text}```\n",
    "glued fence": lambda text: f"```{text.strip()}```",
    "labels with digits": lambda text: f"# 4 4\nBOJ 17837\n1.\nTest 4 4\nCase #2:\n{text}end 3",
    "arrow": lambda text: text + "-> 4\n",
}


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_forms_that_people_save(form):
    assert stacks.parse(SAVED_FORMS[form](TEXT)) == [GAME]
    assert spiral.parse(SAVED_FORMS[form](QUERIES)) == [20, 7, 331]


@pytest.mark.parametrize("between", ["", "\n", "-1\n", "4\n\n", "답: 4\n예제 2\n", "---\n"])
def test_several_games(between):
    other = stored_game("ends-1000-0")
    assert stacks.parse(f"{TEXT}{between}{other}{between}{TEXT}") == [GAME, other, GAME]


def test_several_games_on_one_line():
    games = mixed_games(400)
    assert stacks.parse(" ".join(map(str, games)).replace("\n", " ")) == games


@pytest.mark.parametrize(
    "below", ["5\n3\n3\n", "\n1 1 1\n", "Output 1\n2\n1\n1\n", "답: 5 3 3", "info\n5\n1\n1"]
)
def test_expected_answers_below_the_queries(below):
    assert spiral.parse(QUERIES + below) == [20, 7, 331]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: found the end of the input, expected N and K"),
        ("just words\n", "line 1: found the end of the input"),
        (TEXT[:-6], "line 8: found the end of the input, expected piece 4 of 4"),
        (TEXT + "1 1 1\n", "line 10: found 3 numbers after the last piece"),
        (TEXT + "4\n4\n", "line 11: found 1 number after the last piece"),
        (TEXT + "4 4\n", "line 10: found the end of the input, expected row 1 of 4"),
        (TEXT.replace("0 2\n0", "0\n2 0"), "line 2: row 1: found 3 colours, expected 4"),
        (TEXT.replace("1 1 1\n2", "1 1 1 2\n"), "line 6: piece 1: found 4 numbers, expected 3"),
        (TEXT.replace("0 0 1 0", "0 0 3 0"), "line 3: colour of row 2, column 3: found 3"),
        (TEXT.replace("0 0 1 0", "0 0 257 0"), "line 3: colour of row 2, column 3: found 257"),
        (TEXT.replace("0 0 1 0", "0 0 -1 0"), "line 3: colour of row 2, column 3: found -1"),
        (TEXT.replace("0 0 1 0", "0 O 1 0"), "line 3: found 'O', expected a number in row 2"),
        (TEXT.replace("0 0 1 0", "0 0 1 0.5"), "line 3: found '0.5'"),
        (TEXT.replace("0 0 1 0", "0 0 1 0_0"), "line 3: found '0_0'"),
        (TEXT.replace("1 1 1\n", "pieces\n1 1 1\n"), "line 6: found 'pieces'"),
        (TEXT.replace("3 2 3", "1 1 3"), "line 9: piece 4: .* where piece 1 stands"),
        (TEXT.replace("3 2 3", "0 2 3"), "line 9: row of piece 4: found 0, expected 1 to 4"),
        (TEXT.replace("\n", " ") + "4", "line 1: found 1 number after a whole game"),
        (TEXT.replace("\n", " ")[:-2], "line 1: found 29 numbers, expected .* 30 for this game"),
        (TEXT + "Input: " + TEXT.replace("\n", " "), "line 10: found 'Input:'"),
        (TEXT + TEXT.replace("0 0 1 0", "0 0 1"), "line 12: row 2: found 3"),
        (TEXT + f"case 2: {ONE_LINE} -> 5", "line 10: found 'case'"),
        (TEXT + f"#2 {ONE_LINE}# end", "line 10: found '#2'"),
        (TEXT + "board = [[0, 1], [2, 0]]", "line 10: found 'board'"),
        (TEXT + "piece 5: 1 2 3", "line 10: found 'piece'"),
        ("2\n" + TEXT + TEXT, "line 1: found 1 number, expected 2"),
        ("201 4\n", "line 1: N .*: found 201, expected 1 to 200"),
        ("4 10001\n", "line 1: K .*: found 10001"),
        pytest.param("9" * 5000 + " 4\n", r"line 1: found '9+ \.\.\.", id="long number"),
        pytest.param("1" * 60_000, "line 1: found '1+ ", id="refused in linear time"),
        (b"\x89PNG\r\n\x1a\n\0\0", "line 1: found"),
    ],
)
def test_refused_games(text, message):
    with pytest.raises(InputError, match=message):
        stacks.parse(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("0\n", "line 1: count of queries: found 0"),
        ("3\n1\n2\n", "line 3: found the end of the input, expected tile number 3 of 3"),
        ("1\n0\n", "line 2: tile number: found 0"),
        ("1\n1000000000001\n", "line 2: tile number: found 1000000000001"),
        ("1\n" + "0" * 40 + "7\n", "line 2: found '0+7', expected tile number 1"),
        ("3\n1\n" + "0" * 40 + "7\n2\n", "line 3: found '0+7', expected tile number 2"),
        (f"1\n{2**64 + 7}\n", f"line 2: tile number: found {2**64 + 7}"),
        ("4\n1\n2\n3\n\n,\n\n", "line 4: found the end of the input, expected tile number 4 of 4"),
        ("1\n10,000\n", "line 2: .*; commas separate numbers, also in 10,000"),
        ("1.0E+00\n1\n5\n", "line 1: found '1.0E"),
        ("1\n5\n1e3\n", "line 3: found '1e3'"),
        ("1\n1e3\n", "line 2: found '1e3'"),
        ("1\n1,234\n", "line 2: found 234, expected the end after 1 tile number"),
        ("2\n10\n20\n3\n", "line 4: found 3, expected the end"),
        ("1\n1\n2\n", "line 3: found 2, expected the end"),
        ("1\n\n1\n\n2\n", "line 5: found 2, expected the end"),
        ("1\n5\n\n1\n7\n", "line 4: found 1, expected the end"),
        ("count: 3\n2\n19\n20\n", "line 1: found 'count: 3', which may be a label or the count"),
        ("count: 3\ntiles:\n2\n19\n20\n", "line 1: found 'count: 3'"),
        ("# Count (3)\n2\n19\n20\n", "line 1: found '# Count"),
        ("test cases 3\n2\n19\n20\n", "line 1: found 'test cases 3'"),
        ("n 4\nfirst 7\n2\n19\n20\n", "line 1: found 'n 4'"),
        ("T=3\n1\n5\n5\n", "line 1: found 'T=3'"),
        ("queries: 1 77\n1\n5\n", "line 1: found 'queries: 1 77'"),
        ("2\n10\n20\n30 # extra\n", "line 4: found '30 # extra', expected the end"),
        ("2\n10\n20\n3 # extra\n", "line 4: found '3 # extra'"),
        ("2\n10\n20\nalso: 3\n", "line 4: found 'also: 3'"),
        ("2\n10\n20\n\n1\n3\n", "line 5: found numbers that may be answers or a second input"),
        ("2\n10\n20\nExample 2\n1\n3\n", "line 5: found 1, expected the end"),
        ("2\n10\n20\n\n5\n6\n", "line 5: found 5, expected the end"),
        ("2\n10\n20\nOutput\n0\n5\n", "line 5: found 0, expected the end"),
        ("1\n10\nanswer: 6\n", "line 3: found 'answer: 6'"),
        ("2\n10\n20\n\n1\n3\n-> 3\n", "line 5: found numbers that may be answers or a second"),
        ("3개\n2\n19\n20\n", "line 1: found '3개'"),
    ],
)
def test_refused_queries(text, message):
    with pytest.raises(InputError, match=message):
        spiral.parse(text)


@pytest.mark.parametrize(
    "title",
    [
        "2024-05-01",
        "2024-05-01 test",
        "2024.5.1",
        "2024. 5. 1.",
        "2024/05/04 13:04",
        "2024-05-04T01:02:04",
        "04/05/2024",
        "Homework, May 4, 2024",
        "4 May 2024",
        "2024년 5월 4일 반례",
        "Example 2, 2024-05-04",
    ],
)
def test_a_dated_title(title):
    assert stacks.parse(f"{title}\n{TEXT}{title}\n{TEXT}") == [GAME, GAME]
    assert spiral.parse(f"{title}\n{QUERIES}{title}\n") == [20, 7, 331]


@pytest.mark.parametrize("line", ["1-2-3", "2024-05-01 1 2 3", "3-2024-05-01", "2024-05-01-2"])
def test_other_numbers_with_dashes_are_not_skipped(line):
    with pytest.raises(InputError, match="line 10: found"):
        stacks.parse(TEXT + line)


@pytest.mark.parametrize("parse", [spiral.parse, stacks.parse])
def test_a_files_name_is_told_apart_from_its_contents(parse):
    for name in (
        "game.in",
        "1.in",
        b"a.in",
        "input",
        "cases/7",
        r"C:\과제 1 (2)\3 4.TXT",
        Path("a"),
    ):
        with pytest.raises(InputError, match="parse takes a file's contents, not its name"):
            parse(name)
    for text in ("", "3 1 4 x", "2 1 4.5", "1e3", "a.in\n", "a.in\n4"):
        assert "not its name" not in result(parse, text)


def test_remarks_may_have_many_numbers_that_are_no_game():
    remarks = "# 2026-12-26 12:30:45\n# 0 white, 1 red, 2 blue; 1 right, 2 left, 3 up, 4 down\n"
    assert stacks.parse(f"{remarks}2026년 12월 26일\n{TEXT}") == [GAME]


@pytest.mark.parametrize("gap", ["\xa0\xa0", "·", "x", "-", " and ", "_", "\ufffd"])
@pytest.mark.parametrize("shape", [ONE_LINE, f"# {ONE_LINE}", f"답 {ONE_LINE}", TEXT])
def test_a_game_is_never_skipped_whatever_stands_between_its_numbers(gap, shape):
    data = (TEXT + shape.strip().replace(" ", gap)).encode("cp1252", errors="replace")
    found = result(stacks.parse, data)
    assert found == [GAME, GAME] or found.startswith("line ")


@pytest.mark.parametrize(
    "data",
    [
        (TEXT + ONE_LINE.strip().replace(" ", "\xa0\xa0")).encode("cp1252"),
        TEXT.encode() + "끝\n".encode("cp949") + "예제\n".encode(),
    ],
)
def test_bytes_with_two_readings_or_none_are_refused_with_advice(data):
    with pytest.raises(InputError, match=r"line 10: .* save the file as UTF-8"):
        stacks.parse(data)


@pytest.mark.parametrize("queries", ["1\n4\n", "1\n4", "1\n17\n", "2\n5\n331\n"])
@pytest.mark.parametrize("label", ["입력\n", "예제 입력 1\n", "반례\r\n"])
def test_a_short_file_in_cp949_is_not_taken_for_utf_16(queries, label):
    assert spiral.parse((label + queries).encode("cp949")) == spiral.parse(queries)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-be", "cp949"])
def test_a_large_file_has_its_encoding_decided_once(monkeypatch, encoding):
    asked, ask = [], decode.encoding_of
    monkeypatch.setattr(decode, "encoding_of", lambda data: asked.append(data) or ask(data))
    text = TEXT * 9000 + f"# {'말' * 40}\n{TEXT.replace(' ', chr(0x3000))}" * 9000
    assert (stacks.parse(text.encode(encoding)), len(asked)) == ([GAME] * 18_000, 1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp949"])
@pytest.mark.parametrize("block", [12, 64, 501])
def test_streaming_is_blind_to_block_ends(monkeypatch, encoding, block):
    monkeypatch.setattr(decode, "BLOCK_BYTES", block)
    games = mixed_games(20)
    text = "".join(f"예제 {i}\n{game}" for i, game in enumerate(games))

    def read(text):
        data = text.replace("\n", "\r\n").encode(encoding)
        return read_games(Lines(decode.stream_blocks(io.BytesIO(data))))

    assert read(text) == games
    with pytest.raises(InputError, match=f"line {len(text.splitlines()) + 1}: found 3 numbers"):
        read(text + "1 1 1\n")


@pytest.mark.parametrize("part", [16, 61, 300])
def test_a_long_line_is_read_in_parts(monkeypatch, part):
    monkeypatch.setattr(decode, "BLOCK_BYTES", 8)
    monkeypatch.setattr(decode, "_LONGEST_PART", part)

    def lines(text):
        return Lines(decode.stream_blocks(io.BytesIO(text.encode())))

    games = mixed_games(9)
    text = " ".join(map(str, games)).replace("\n", " ") + "\n"
    assert read_games(lines(text * 2)) == games * 2
    with pytest.raises(InputError, match="line 3: found 3 numbers"):
        read_games(lines(text * 2 + "1 1 1"))
    assert list(read_queries(lines("200 " + "1234 " * 200))) == [1234] * 200


def result(parse, data):
    try:
        return parse(data)
    except InputError as error:
        return str(error)


@given(st.binary(max_size=60) | st.text(max_size=40) | st.text("0123 \n,-:x`\ud800", max_size=40))
@example(b"\xff\xfe\x00")
@settings(max_examples=300)
def test_arbitrary_input_gives_a_value_or_an_error_with_a_line(data):
    for parse in (spiral.parse, stacks.parse):
        found = result(parse, data)
        assert found.startswith("line ") if isinstance(found, str) else len(found) > 0


@given(
    st.sampled_from(
        [TEXT, TEXT * 2, WIDE, TEXT.replace("\n", " ") * 2, TEXT.replace("\n", "\r\n"), QUERIES]
    ),
    st.lists(
        st.tuples(st.integers(0, 300), st.integers(0, 2), st.text("01235!# \n\r\0,-x", max_size=2))
    ),
)
@settings(max_examples=400)
@pytest.mark.usefixtures("compiled")
def test_the_compiled_shortcut_changes_no_result_and_no_message(text, edits):
    parse = spiral.parse if text == QUERIES else stacks.parse
    for start, length, new in edits[:2]:
        start %= len(text)
        text = text[:start] + new + text[start + length :]
    with use_backend("python"):
        expected = result(parse, text)
    assert result(parse, text) == result(parse, text.encode()) == expected


LONG_FORMS = {
    "clean": lambda text: text.encode(),
    "notepad": lambda text: f"Queries\n{text}".replace("\n", "\r\n").encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "quoted": lambda text: "".join(f'"{n}",\n\n' for n in text.split()).encode(),
    "one line": lambda text: b"# a title\n" + text.replace("\n", " ").encode(),
    "answers": lambda text: (text + "Output\n" + "5\n" * 5000).encode(),
}


@pytest.mark.parametrize("form", LONG_FORMS)
def test_python_reads_only_a_few_lines_of_a_long_file(monkeypatch, form):
    monkeypatch.setattr(decode, "BLOCK_BYTES", 1000)
    monkeypatch.setattr(decode, "_LONGEST_PART", 1000)
    queries, read, next_line = list(range(1, 5001)), [], Lines.next
    monkeypatch.setattr(Lines, "next", lambda lines: read.append(1) or next_line(lines))
    data = LONG_FORMS[form]("".join(f"{n}\n" for n in [5000, *queries]))
    assert spiral.parse(data) == list(read_queries(Lines(decode.text_blocks(data)))) == queries
    assert len(read) <= 12


@given(
    st.lists(
        st.sampled_from(["3", "5", "20", "0", "+4", "0" * 40 + "1", "9" * 13, "Output", "x"])
        | st.sampled_from(["3", "5"]),
        max_size=12,
    ),
    st.lists(st.sampled_from(["\n", "\n", "\n\n", " ", ",", ' "\n']), min_size=13, max_size=13),
    st.integers(1, 6),
    st.sampled_from([4, 8, 1000]),
)
@example(["3"] * 4 + ["3"] * 4, ["\n\n"] * 13, 4, 8)
@settings(max_examples=400)
def test_the_kernel_reads_queries_as_python_does_line_by_line(words, gaps, count, block):
    text = "".join(word + gap for word, gap in zip([str(count), *words], gaps, strict=False))

    def read():
        lines = Lines(decode.text_blocks(text))
        return result(lambda _: list(read_queries(lines)), text), lines.note()

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(decode, "BLOCK_BYTES", block)
        found = read()
        assert result(spiral.parse, text) == found[0]
        patch.setattr(kernels(), "plain_numbers", lambda _, start, *limits: (b"", start))
        assert found == read()


@pytest.mark.parametrize("end", ["", "\n"])
def test_answers_below_a_blank_line_need_no_last_line_feed(end):
    assert spiral.parse(f"2\n100\n{10**9}\n\n5 5{end}") == [100, 10**9]


def test_blank_lines_that_the_kernel_read_still_count():
    """A blank line sets answers apart only if the queries do not have one between them as well."""
    with pytest.raises(InputError, match="line 9: found 4, expected the end after 3 tile numbers"):
        spiral.parse("3\n\n10\n\n20\n\n30\n\n4\n\n4\n\n4\n")
