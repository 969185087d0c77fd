"""Reads source files."""

from pathlib import Path
from typing import BinaryIO

from autofold.errors import AutofoldError
from autofold.text.source import MAX_BYTES, Source, check_size


def read_source(path: str | Path) -> Source:
    """Raises `AutofoldError` with the cause; the caller knows best how to name the file."""
    try:
        with Path(path).open("rb") as file:
            return read_stream(file)
    except OSError as error:
        raise AutofoldError(error.strerror or str(error)) from error


def read_stream(stream: BinaryIO) -> Source:
    data = stream.read(MAX_BYTES + 1)
    check_size(len(data))
    # Loading chardet takes longer than folding a file, and plain ASCII has nothing to detect.
    if data.isascii() and b"\0" not in data:
        return Source.from_text(data.decode())

    import chardet

    candidates = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
    encoding = chardet.detect(data, include_encodings=candidates, max_bytes=MAX_BYTES)["encoding"]
    if encoding is None:
        raise AutofoldError("a binary file, not Java source")
    return Source.from_text(data.decode(encoding, errors="replace"))
