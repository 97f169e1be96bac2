#!/usr/bin/env python3
"""Exits with 42 if standard input is legal queries in the exact format, and with 43 if not."""

import re
import sys


def is_legal(text: bytes) -> bool:
    if not re.fullmatch(rb"(?:[1-9][0-9]{0,4}\n){2,201}", text):
        return False
    count, *tiles = map(int, text.split())
    return count == len(tiles) and max(tiles) <= 10000


if __name__ == "__main__":
    sys.exit(42 if is_legal(sys.stdin.buffer.read()) else 43)
