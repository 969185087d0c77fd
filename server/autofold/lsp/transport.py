"""The protocol's framing, over standard input and output."""

import os
import re
from collections.abc import Iterator

# Not anchored at the start, so that the header which follows an unread body is still found.
_CONTENT_LENGTH = re.compile(rb"content-length:[ \t]*(\d{1,9})\s*$", re.IGNORECASE)
_STDIN, _STDOUT, _STDERR = range(3)


class Transport:
    """Takes the standard streams for itself, so that no stray `print` and no child process can touch them."""

    def __init__(self) -> None:
        self._input = os.fdopen(os.dup(_STDIN), "rb")
        self._output = os.fdopen(os.dup(_STDOUT), "wb")
        # On Windows, a child that shares the input which we are reading hangs as it starts.
        nothing = os.open(os.devnull, os.O_RDONLY)
        os.dup2(nothing, _STDIN)
        os.close(nothing)
        os.dup2(_STDERR, _STDOUT)

    def bodies(self) -> Iterator[bytes]:
        """Until the input closes. A message that gives no length comes as an empty body."""
        length, is_in_header = 0, False
        for line in self._input:
            if line.strip():
                is_in_header = True
                if match := _CONTENT_LENGTH.search(line):
                    length = int(match[1])
            elif is_in_header:
                yield self._input.read(length)
                length, is_in_header = 0, False

    def send(self, body: bytes) -> None:
        self._output.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self._output.flush()
