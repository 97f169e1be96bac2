#!/usr/bin/env python3
"""Exits with 42 if standard input is a legal game in the exact format, and with 43 if not."""

import re
import sys


def is_legal(text: bytes) -> bool:
    head = re.match(rb"([4-9]|1[0-2]) ([4-9]|10)\n", text)
    if not head:
        return False
    size, count = int(head[1]), int(head[2])
    index = b"|".join(b"%d" % i for i in range(1, size + 1))
    board = rb"(?:(?:[012] ){%d}[012]\n){%d}" % (size - 1, size)
    pieces = rb"(?:(?:%s) (?:%s) [1-4]\n){%d}" % (index, index, count)
    cells = {line[:-2] for line in text.splitlines()[-count:]}
    return bool(re.fullmatch(board + pieces, text[head.end() :])) and len(cells) == count


if __name__ == "__main__":
    sys.exit(42 if is_legal(sys.stdin.buffer.read()) else 43)
