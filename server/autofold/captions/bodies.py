"""The caption of code that acts: its author's words, a quotation, or its facts."""

import re
from functools import cached_property

from autofold.captions.facts import word_facts
from autofold.captions.salience import word_salience
from autofold.syntax.body import Body
from autofold.syntax.fact_reader import read_facts
from autofold.syntax.facts import Facts
from autofold.syntax.file import Syntax
from autofold.syntax.idioms import is_accessor
from autofold.syntax.prose import first_sentence
from autofold.text.wording import SEPARATOR, adds_to, counted, listed, shorten
from autofold.topics.inference import FileTopics

EXTRA_FOR_PROSE = 30
"""A comment's first line is usually just its delimiter, which leaves more room than a signature does."""

_ROOM_FOR_FACTS = 42
_SHORTEST_TELLING = 12
_LONGEST_HEAD = 400
_LONGEST_STATEMENT = 600
_LONGEST_READ_FOR_USES = 400
_COMPOUND = re.compile(
    rb"\s*+(?:(?:async )?(?:if|for|while|do|try|switch|select|with|match|def|class|synchronized)\b|\{)"
)
_HAS_CALLBACK = re.compile(rb"(?:[-=]>|\)(?: \w++)?) \{\n")
_OPENING_VERB = re.compile(r"(return|yield)(?= )|(throw|raise) (?:new )?")
_USED = re.compile(rb"(?:\b(?:this|self)\.|(?<![\w.@$]))([a-z_]\w*+)(?! ?[(=]|\.[a-z]++\.\w)|\b(get[A-Z]\w*+\(\))")
_NOTHING = ("", "pass", "...")


class BodyCaptioner:
    def __init__(self, syntax: Syntax, topics: FileTopics) -> None:
        self._syntax = syntax
        self._topics = topics

    def caption(self, body: Body, width: int) -> str:
        """Empty for a plain accessor."""
        comments = self._syntax.comments
        if docstring := comments.docstring(body.start, body.end) if body.is_function else None:
            sentence = first_sentence(comments.text(docstring))
            if adds_to(sentence, self._head(body)):
                return shorten(sentence, width + EXTRA_FOR_PROSE)
            return self._code(body, width)
        if not (remark := self.remark(body)):
            return self._code(body, width)
        width += EXTRA_FOR_PROSE
        if not self._syntax.parsed.code[body.start : body.end].strip():
            return shorten(remark, width)
        # A remark often speaks only of the first step, so it never stands alone for code.
        code = self._code(body, min(width - EXTRA_FOR_PROSE, max(width - len(remark + SEPARATOR), _ROOM_FOR_FACTS)))
        return SEPARATOR.join(filter(None, (shorten(remark, width - len(code + SEPARATOR)), code)))

    def remark(self, body: Body) -> str:
        """The comment that opens a body, if it adds to what is visible."""
        comments = self._syntax.comments
        if not (remark := comments.opening_remark(body.start, body.end)):
            return ""
        doc = comments.above(body.head)
        return remark if adds_to(remark, f"{self._head(body)} {comments.text(doc) if doc else ''}") else ""

    def rendered(self, body: Body) -> list[str]:
        """The components that some markup is made of."""
        effects = read_facts(self._syntax.parsed, body).effects
        return list(dict.fromkeys(effect.label for effect in effects if effect.verb == "renders"))

    @cached_property
    def _salience(self) -> bytes:
        return word_salience(self._syntax, self._topics)

    def _head(self, body: Body) -> str:
        return self._syntax.source.text(max(body.head, body.start - _LONGEST_HEAD), body.start)

    def _code(self, body: Body, width: int) -> str:
        syntax = self._syntax
        if (retold := self._retell(body, width)) is not None:
            return shorten(retold, width)
        facts = read_facts(syntax.parsed, body)
        text = word_facts(syntax, facts, body, self._salience, width)
        if not (facts.effects or facts.stored or facts.assertions or text.startswith("returns")):
            text = _with_uses(text, self._state_used(body, facts), width)
        if len(text) >= _SHORTEST_TELLING or facts.exits:
            return text or counted(syntax.parsed.code.count(b"\n", body.start, body.end), "line")
        return shorten(
            syntax.quoter.statements(body.start, min(body.end, body.start + _LONGEST_STATEMENT)) or text, width
        )

    def _retell(self, body: Body, width: int) -> str | None:
        """A short body or a lone statement, on one line. None for any other."""
        parsed, quoter = self._syntax.parsed, self._syntax.quoter
        code = parsed.code[body.start : min(body.end, body.start + 4 * _LONGEST_STATEMENT)]
        size = len(code.translate(None, b" \t\n"))
        if size > _LONGEST_STATEMENT or len(code) < body.end - body.start:
            return None
        if body.name and size < width and is_accessor(body.name, code):
            return ""
        if self._is_one_statement(body, code):
            text = quoter.abridge(body.start, body.end, width)
            if verb := _OPENING_VERB.match(text):
                rest = text[verb.end() :]
                return (
                    f"{verb[1]}s{rest}"
                    if verb[1]
                    else f"{verb[2]}s {rest.removesuffix('()') if rest.count('(') == 1 else rest}"
                )
            return "does nothing" if text in _NOTHING else text
        whole = quoter.statements(body.start, body.end) if size <= width else None
        return None if whole is None or len(whole) > width else whole or "does nothing"

    def _is_one_statement(self, body: Body, code: bytes) -> bool:
        """One that neither governs others nor hides its work in a callback."""
        parsed = self._syntax.parsed
        if _COMPOUND.match(code) or (b"{\n" in code and _HAS_CALLBACK.search(code)):
            return False
        if parsed.language.needs_semicolons:
            return code.count(b";") == 1
        if b"\n" not in code.strip():
            return b";" not in code.rstrip(b"; \t\n")
        statements = parsed.children(body.node, body.start, body.end)
        return sum(parsed.code[node.start_byte] != ord(" ") for node in statements) == 1

    def _state_used(self, body: Body, facts: Facts) -> list[str]:
        """The variables and properties that a body reads and does not declare."""
        code = b" ".join(
            self._syntax.parsed.code[body.start : min(body.end, body.start + _LONGEST_READ_FOR_USES)].split()
        )
        names = dict.fromkeys(variable or getter for variable, getter in _USED.findall(code.rpartition(b" ")[0]))
        known = facts.declared | self._syntax.language.reserved_words
        return [name.decode() for name in names if name not in known and len(name) > 1]


def _with_uses(text: str, used: list[str], width: int) -> str:
    """For a body that only computes, such as that of `equals`, what it reads is all that there is to tell."""
    opening = f"{text} from" if text.endswith("a string") else f"{text}{SEPARATOR}uses" if text else "uses"
    extended = listed(opening, (name for name in used if name not in text), width, glue=" ")
    return text if extended == opening else extended
