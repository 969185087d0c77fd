"""Keeps other people's text from driving the terminal."""

import re

# Control characters except tab and line feed, and the marks that reorder or break a line.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return text if text.isprintable() else _UNSAFE.sub(lambda unsafe: _picture(ord(unsafe[0])), text)


def _picture(code: int) -> str:
    return chr(0x2400 + code) if code < 0x20 else "\ufffd"
