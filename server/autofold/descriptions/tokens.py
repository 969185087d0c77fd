"""What the encoders read: a method's subwords, each with the part that it plays."""

import re
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from autofold.text.method import Method
from autofold.text.words import subwords

CODE_LIMIT = 96
API_LIMIT = 32
_PROSE_LIMIT = 10  # Of one comment or string, so that it cannot crowd out the code.
_BODY_CHARACTERS = 4000

_LEXEME = re.compile(
    r"""(?P<COMMENT>//.*|/\*(?s:.*?)(?:\*/|\Z))
      | (?P<STRING>"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?)
      | (?P<CALL>\w+(?=\())
      | (?P<CODE>\w+)
      | (?P<operator>[=!+]=|&&|\|\||\+\+|[!\[]|(?<=\s)(?:[-+*/%=?]|[<>]=?)(?=\s))""",
    re.VERBOSE,
)


class Role(IntEnum):
    CLASS = 0
    RETURN_TYPE = 1
    NAME = 2
    PARAMETER = 3
    CODE = 4
    CALL = 5
    COMMENT = 6
    STRING = 7


class Token(NamedTuple):
    word: str
    role: Role
    continues: bool  # It is not the first subword of its identifier.


def code_tokens(method: Method) -> list[Token]:
    """The class name, the signature and the start of the body."""
    tokens = chain(
        _split(method.class_name, Role.CLASS),
        _split(method.return_type or "new", Role.RETURN_TYPE),
        _split(method.name, Role.NAME),
        _lex(method.parameters, Role.PARAMETER),
        _lex(method.body, Role.CODE),
    )
    return list(islice(tokens, CODE_LIMIT)) or [_NOTHING]


def api_tokens(method: Method) -> list[Token]:
    """The API sequence, without repeats."""
    tokens = (
        token
        for call in dict.fromkeys(method.api_calls)
        for token in _split(call.receiver, Role.CLASS) + _split(call.name, Role.CALL)
    )
    return list(islice(tokens, API_LIMIT)) or [_NOTHING]


TOKENIZERS = {"code": code_tokens, "api": api_tokens}
_NOTHING = Token(";", Role.CODE, False)


def _lex(code: str, role: Role) -> Iterator[Token]:
    for match in _LEXEME.finditer(code, 0, _BODY_CHARACTERS):
        match match.lastgroup:
            case "operator":
                yield Token(match[0], role, False)
            case "CODE" if match[0] != "final":
                yield from _split(match[0], role)
            case "CALL" | "COMMENT" | "STRING" as kind:
                yield from _split(match[0][:200], Role[kind])[:_PROSE_LIMIT]


@lru_cache(maxsize=1 << 13)
def _split(identifier: str, role: Role) -> tuple[Token, ...]:
    return tuple(Token(word, role, index > 0) for index, word in enumerate(subwords(identifier)))
