"""Options and value types that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError
from fractions import Fraction
from pathlib import Path

from autofold.errors import AutofoldError
from autofold.planning.ratio import parse_ratio


def ratio(text: str) -> Fraction:
    try:
        return parse_ratio(text)
    except AutofoldError as error:
        raise ArgumentTypeError(str(error)) from error


def positive_integer(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError(f"{text!r} is not a positive whole number")
    return int(text)


def add_encoding_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--encoding", type=_encoding, metavar="NAME", help="of every source file, such as cp932 (default: detected)"
    )


def add_seed_option(parser: ArgumentParser) -> None:
    parser.add_argument("--seed", type=int, default=0, help="the same seed and data give the same model")


def add_label_options(parser: ArgumentParser) -> None:
    parser.add_argument("corpus", type=Path, metavar="CORPUS", help="the folder that holds the labelled projects")
    parser.add_argument("labels", type=Path, nargs="+", metavar="LABELS", help="a file such as data/first-look.jsonl")
    parser.add_argument(
        "--extra",
        type=Path,
        nargs="+",
        default=[],
        metavar="LABELS",
        help="more labels to learn from; where their taste differs, the scorer follows the main ones",
    )


def _encoding(name: str) -> str:
    try:
        b"\xff".decode(name, errors="replace")
    except (LookupError, ValueError) as error:
        raise ArgumentTypeError(f"{name!r} is not an encoding, such as utf-8, cp1251 or shift_jis") from error
    return name
