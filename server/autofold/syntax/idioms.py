"""What programmers of any language mean by certain names."""

import re
from collections.abc import Container, Iterator
from enum import Enum, auto
from functools import lru_cache

from autofold.text.patterns import deferred


class Idiom(Enum):
    LOGGING = auto()
    ASSERTION = auto()
    FAILURE = auto()
    """It fails a test outright."""
    CHECK = auto()
    """It only refuses bad arguments."""
    LOCKING = auto()
    HOUSEKEEPING = auto()
    NOTICE = auto()
    """It tells the user something."""
    SETTER = auto()


_CALLEES = {
    Idiom.LOGGING: rb"""
        (?:\w++\.)?(?:_?log(?:ger|ging)?|\w*(?:Log|Logger|LOG|LOGGER|_logger)|[ksgt]log|logrus|console)
          (?!\.(?:push|add|append|Panic\w*+|Fatal\w*+)$)(?>(?:\.\w++)+)
        | System\.(?:err|out)\.\w++
        | (?!warnings\.)(?:\w++\.)*(?:debug|trace|warn|warning|printStackTrace|[lL]ogf|Debugf?|Warnf?|Infof)
        | (?:\w++\.)?log(?:Debug|Trace|Info|Warn|Error)\w*+ | (?:this\.|self\.)?_?log""",
    Idiom.FAILURE: rb"(?:(?:Assert|Assertions|assert|self|pytest|t)\.)?fail | [tb]\.(?:Error|Fatal|Fail)\w*+",
    Idiom.CHECK: rb"""(?:Validate|Preconditions|Args)\.\w++ | Assert\.(?!assert)\w++ | (?:\w++\.)*requireNonNull
        | (?:\w++\.)*(?:check(?:Not|Arg|State|Null)\w*+|invariant)""",
    Idiom.ASSERTION: rb"""(?!assert\.expect)(?:\w++\.)*(?:assert\w*+|Assert)(?:\.\w++)*
        | expect | chai\.expect | verify | should | eq_ | is | equal | ok
        | require_\w++ | require\.[A-Z]\w++ | pytest\.(?:raises|warns)
        | c\.Check | (?:s?t|test)\.(?:is|not|ok|true|false|same|match|\w*[tT]hrows\w*+|\w*[eE]quals?)
        | (?:\w++\.)+should(?:\.\w++)*""",
    Idiom.LOCKING: rb"(?:\w++\.)*R?[lL]ock",
    Idiom.HOUSEKEEPING: rb"""(?:\w++\.)*(?:R?[uU]nlock|Helper|Parallel|ResetTimer|ReportAllocs)
        | done | assert\.expect | (?:s?t|test)\.(?:end|done|plan)""",
    Idiom.NOTICE: rb"(?:\w++\.)*(?:[pP]rint(?:ln|f)?|echo|alert|add(?:Flash|Message)\w*+)",
    Idiom.SETTER: rb"(?:.*\.)?[sS]et[A-Z_]\w*+",
}
_CALLEE = deferred(b"|".join(b"(?P<%b>%b)" % (idiom.name.encode(), text) for idiom, text in _CALLEES.items()), re.X)
_ACCESSOR_NAME = deferred(r"(?:[gGsS]et|[iI]s|[hH]as)(?![a-z])")
_ACCESSOR_BODY = deferred(rb"\s*+(?:return (?:\w{1,4}\.)?#?(\w++)|(?:\w{1,4}\.)?#?(\w++) ?= ?\w++);?\s*+")
# Read backwards from the parenthesis, so that nothing is searched: type arguments, the name, and its receiver or `new`.
_REVERSED_CALLEE = deferred(rb"\s*+(?:>[\w<>, ?]{0,40}<|\.\?)?((?:\]\w++\[)?[\w$]++)( wen\b|\.[\w$]++)?")
_GETTER = deferred(rb"(?:[gG]et|[iI]s|[hH]as)[A-Z_]")
_NO_CALLS = frozenset(b"function func if for while switch catch return await async in not and or else new".split())
_QUESTION = deferred(
    rb"(?i)is|has|can(?!c)|should|needs|contains|match|equal|compare|(?:starts|ends)_?with|test|includes|exists|index"
    rb"|some|every|any|all\b|empty|accept|supports|peek|callable"
)
_TIDYING = deferred(rb"(?i)(?:close|flush|clear|reset|(?:dis)?connect|release|dispose|sleep|delay|addAll)\w{0,7}")
_NEW_ERROR = deferred(rb"(?>(?:[^,(]++, )*)(?:fmt\.Errorf|errors\.(?:New|Wrap|Errorf)\w*+)\(")
_LONGEST_READ = 400
_LONGEST_CALLEE = 90
_LONGEST_LABEL = 26
_CONSTANTS = (b"true", b"false", b"null", b"none", b"nil")


@lru_cache(4096)
def idiom_of(callee: bytes) -> Idiom | None:
    """Of what stands before a call's parenthesis, such as `log.debug`."""
    found = _CALLEE.fullmatch(callee)
    return Idiom[found.lastgroup] if found and found.lastgroup else None


def main_call(code: bytes, start: int, end: int, routine: Container[bytes], is_for_effect: bool) -> bytes:
    """Of the calls in a span that are worth naming, the last link of the outermost chain. May be empty.

    If that chain is run for its effect, any of its names is worth naming.
    """
    found = [
        (is_tidying(label), depth, not is_telling, -place, label)
        for place, (depth, is_telling, label) in enumerate(_calls(code, start, end, routine))
        if is_telling or (is_for_effect and not depth)
    ]
    return min(found)[-1] if found else b""


def has_telling_call(code: bytes, start: int, end: int, routine: Container[bytes]) -> bool:
    return any(is_telling for _, is_telling, _ in _calls(code, start, end, routine))


def _calls(code: bytes, start: int, end: int, routine: Container[bytes]) -> Iterator[tuple[int, bool, bytes]]:
    """Each one's depth in parentheses, whether it is worth naming, and its name."""
    depth = 0
    for before in code[start : min(end, start + _LONGEST_READ)].split(b"(")[:-1]:
        depth -= before.count(b")")
        if callee := _callee_at_end(before[-_LONGEST_CALLEE:]):
            name, is_getter, label = callee
            yield depth, not is_getter and name not in routine, label
        depth += 1


@lru_cache(4096)
def _callee_at_end(code: bytes) -> tuple[bytes, bool, bytes] | None:
    """Its name, whether that is a getter's, and its name with its receiver if that is short."""
    if not (call := _REVERSED_CALLEE.match(code[::-1])):
        return None
    name, receiver = (part[::-1] for part in call.groups(b""))
    is_short = receiver == b"super." or len(receiver + name) <= _LONGEST_LABEL
    is_plain = is_short and receiver not in (b"this.", b"self.")
    return None if name in _NO_CALLS else (name, bool(_GETTER.match(name)), receiver * is_plain + name)


def is_question(callee: bytes) -> bool:
    """Whether such a call only asks, and so is no work of its own where it stands in a condition."""
    return bool(_QUESTION.match(callee.rpartition(b".")[2].lstrip(b"_")))


def is_tidying(callee: bytes) -> bool:
    """Whether such a call only comes before or after the real work."""
    return bool(_TIDYING.fullmatch(callee.rpartition(b".")[2]))


def is_new_error(code: bytes, start: int, end: int) -> bool:
    """Whether returned values end with an error that is made on the spot."""
    return bool(_NEW_ERROR.match(code, start, end))


def is_accessor_name(name: str) -> bool:
    return bool(_ACCESSOR_NAME.match(name))


def is_accessor(name: bytes, code: bytes) -> bool:
    """Whether a body only reads or writes the field that its method is named after."""
    if not (body := _ACCESSOR_BODY.fullmatch(code)):
        return False
    field = (body[1] or body[2]).lower().removeprefix(b"m_").replace(b"_", b"")
    plain_name = name.lower().replace(b"_", b"")
    if field in _CONSTANTS or not field:
        return False
    if plain_name != field and is_accessor_name(name.decode(errors="replace")):
        return field in plain_name[2:] if len(field) > 2 else plain_name.endswith(field)
    return plain_name == field
