"""Tells the labels around a case from lines that may hold data."""

from __future__ import annotations

import re
from itertools import pairwise

_GAP = r"""(?:[\s,;|/()\[\]{}"']|\\n)+"""
_SHORTEST_LINE_OF_A_GAME = rf"(?<!\d)\d+(?:{_GAP}\d+){{2}}"
_SHORTEST_GAME = rf"(?<!\d)\d+(?:{_GAP}\d+){{5}}"
_COMMENT = r"(#+|//)(?![#\d])"  # "#2 ..." numbers a case
_ARROWS = ("->", "=>", "\u2192")
_RULES = ("==", "--", "**")
_ANSWER_WORDS = r"\b(?:output|out|answer|ans|expected|result)s?(?![a-z])|출력|답|결과"
_INPUT_WORDS = (
    r"\b(?:input|in(?![a-z])|sample|example|test|case)|예제|예시|입력"
    r"|테스트|케이스|반례"
)
_OTHER_WORDS = r"boj|problem|copy|end|date|백준|문제|복사|번"
_WORDS = rf"(?:(?:{_ANSWER_WORDS}|{_INPUT_WORDS}|{_OTHER_WORDS})[\s#]*)"
_LONGEST_HEADING = 300  # the time to match one grows with the square of its length
# A heading's number may have two parts, as in "Example 2-1". But "input 1 5" may be a whole input.
_HEADING_NUMBER = r"\d+(?:(?<! 1)[ .-]\d+)?"
_HEADING = (
    rf"(?i)\W*{_WORDS}+{_HEADING_NUMBER}[\s,]*{_WORDS}*\W*"  # "Sample input 2:"
    r"|#+ \d+ \d+"  # "# 4 4"
)
_STARTS_WITH_TWO_NUMBERS = r'[-+]?\d+[\s,;"]+[-+]?\d+(?![^\s,;"])'

_YEAR, _DAY = r"(?:19|20)\d\d", r"[0-3]?\d"  # a month's number fits _DAY too
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DATES = (
    rf"{_YEAR}[-./년] ?{_DAY}[-./월] ?{_DAY}",  # 2024-05-01, 2024. 5. 1, 2024년 5월 1일
    rf"{_DAY}[-./]{_DAY}[-./]{_YEAR}",  # 01/05/2024
    rf"(?:{_DAY} {_MONTH}|{_MONTH} {_DAY}),? {_YEAR}",  # 1 May 2024, May 1, 2024
)
_TIME = r"일?[., T]+\d\d?:\d\d(?::\d\d)?"
_DATE = rf"(?i)(?<!\d)(?<!\d[-./])(?:{'|'.join(_DATES)})(?:{_TIME})?(?![-./]?\d)"


def _without_dates(text: str) -> str:
    """A date counts as a word, since its numbers are never a case's data."""
    return re.sub(_DATE, "date", text)


def is_label(text: str) -> bool:
    """Whether a line that is not just numbers is a heading, a code fence or a remark."""
    text = _without_dates(text)
    if any(char < " " and char != "\t" for char in text) or _is_data_with_odd_gaps(text):
        return False
    if is_comment(text) or not any(map(str.isdigit, text)):
        return not re.search(_SHORTEST_GAME, text)
    data = _SHORTEST_GAME if names_answers(text) else _SHORTEST_LINE_OF_A_GAME
    if re.search(data, text) or re.match(_STARTS_WITH_TWO_NUMBERS, text):  # data with a typo
        return False
    if re.fullmatch(r"[\d.+\- ]*[eE][\d.+\-eE ]*", text):  # 1e4, from a spreadsheet
        return False
    if (
        any(map(str.isalpha, text))
        or text.startswith(_ARROWS + _RULES)
        or re.fullmatch(r"#\d+\W*", text)
    ):
        return True  # "Case 2", "-> 4", "== 2 ==" or "#2"
    return text[-1] in ".)]>:" and text.strip(".()[]<>: ").isdigit()  # 1. or (2)


def _is_data_with_odd_gaps(text: str) -> bool:
    """Read in the wrong encoding, the spaces between numbers can turn into anything."""
    numbers = [int(n[:40]) for n in re.findall(r"[0-9]+", text)]
    is_row = len(numbers) >= 3 and len(set(re.findall(r"[^0-9]+", text))) == 1
    # Some two of the numbers could be N and K, with enough after them for the board and pieces.
    return is_row or any(
        size > 0 and count > 0 and size * size + 3 * count <= len(numbers) - used
        for used, (size, count) in enumerate(pairwise(numbers), 2)
    )


def is_comment(text: str) -> bool:
    return bool(re.match(_COMMENT, text))


def names_answers(text: str) -> bool:
    return text.startswith(_ARROWS) or (
        not text[:1].isdigit() and bool(re.search(_ANSWER_WORDS, text, re.IGNORECASE))
    )


def names_input(text: str) -> bool:
    return bool(re.search(_INPUT_WORDS, text, re.IGNORECASE)) and not names_answers(text)


def numbers_in(text: str) -> list[int]:
    """The numbers in a label that may be data. That of a heading such as "Input 2" is not."""
    words = " ".join(_without_dates(text).split())
    is_heading = len(words) <= _LONGEST_HEADING and re.fullmatch(_HEADING, words)
    return [] if is_heading else [int(n[:40]) for n in re.findall(r"[0-9]+", words)]
