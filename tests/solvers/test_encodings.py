"""Text as people type it, saved in every encoding that can hold it."""

import random

import pytest
from helpers import random_game

from hexstack import spiral, stacks
from hexstack._common.encoding import decoded

ENCODINGS = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp949 cp1252"
TITLES = [
    "",
    "예제 입력 1\n",
    "반례\n",
    "Entrée\n",
    "Example “one”\n",
    "# 😀\n",
    "# coding: cp1252\n",
]
WIDE_DIGITS = {ord("0") + digit: 0xFF10 + digit for digit in range(10)}


def one_stray(character):
    def typed(text, rng):
        at = rng.choice([i for i, found in enumerate(text) if found in " \n"])
        return text[:at] + character + text[at:]

    return typed


FORMS = {
    "plain": lambda text, _: text,
    **{f"one U+{ord(x):04X}": one_stray(x) for x in "\xa0\u3000\u200b\u200c\u200e\u2060"},
    "no-break spaces at line ends": lambda text, _: text.replace("\n", "\xa0\n"),
    "no-break spaces": lambda text, _: text.replace(" ", "\xa0"),
    "wide spaces": lambda text, _: text.replace(" ", "\u3000"),
    "wide digits": lambda text, _: text.translate(WIDE_DIGITS),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_encoding_gives_what_the_clean_text_gives(form):
    rng = random.Random(form)
    for title in TITLES:
        game, tile = random_game(rng, rng.choice([4, 12]), 5, 0.3), rng.randint(1, 10_000)
        for parse, value, text in (
            (stacks.parse, game, game),
            (spiral.parse, tile, f"1\n{tile}\n"),
        ):
            typed = (title + FORMS[form](str(text), rng)).replace("\n", rng.choice(["\n", "\r\n"]))
            for encoding in ENCODINGS.split():
                if typed.encode(encoding, "ignore").decode(encoding) == typed:
                    assert parse(typed.encode(encoding)) == [value], (typed, encoding)


@pytest.mark.parametrize("stray", [b"\n", b"\x1a", b"\xff", b"\xe2"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le"])
def test_a_byte_order_mark_holds_against_a_stray_byte_at_the_end(encoding, stray):
    assert spiral.parse("\ufeff2\r\n7\r\n331\r\n".encode(encoding) + stray) == [7, 331]


@pytest.mark.parametrize("text", ["풀이2번.py", "N\xd7N.py", "±1", "é", "답 5", "→ 3\0"])
def test_a_name_or_an_output_that_is_valid_utf_8_is_read_so(text):
    assert decoded(text.encode()) == text


def test_other_names_and_outputs():
    assert decoded("풀이2번.py".encode("cp949")) == "풀이2번.py"
    assert decoded("résumé.py".encode("cp1252")) == "résumé.py"
