"""What the engine must be told about a language."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib import import_module
from pathlib import Path

import tree_sitter

from autofold.syntax.conventions import Conventions
from autofold.syntax.queries import Query
from autofold.text.signals import Signal

_TOP_OF_FILE = 3000


@dataclass(frozen=True, eq=False, kw_only=True)
class Language:
    """Patterns are given as text and compiled on first use, so that a language costs nothing until a file needs it."""

    id: str
    """As LSP names it."""
    name: str
    extensions: Sequence[str]
    grammar_source: tuple[str, str]
    """The grammar's package, and its function that gives the grammar."""
    query_folders: Sequence[Path]
    """Each may hold any query's file, such as `regions.scm`. Of two patterns for one node, the earlier wins."""
    keywords: Mapping[Signal | None, str]
    conventions: Conventions

    line_comment: bytes
    doc_comment: bytes
    """A pattern that matches where a doc comment starts."""
    any_comment_documents: bool = False
    """Whether a plain comment right above a declaration is its documentation."""
    package_clause: bytes = b""
    """A pattern for code that may stand among the comments at the top of a file."""
    literal: bytes
    """A pattern for a finished string or character. It is used only to mend a text that does not parse."""
    unknown_syntax: Sequence[tuple[bytes, bytes]] = ()
    """Valid code that the grammar does not know. Filling group 1 with the byte leaves something that it does know."""

    dialect: "tuple[bytes, Language] | None" = None
    """A pattern for a mark near the top of a file, and the language in which such a file is read instead."""

    is_indented: bool = False
    """Whether indentation makes the blocks, and not braces. Such a block is no scope."""
    needs_semicolons: bool = False
    cases_fall_through: bool = False
    has_modules: bool = True
    """Whether a file is a unit with a name and documentation of its own, and not only the home of a type."""
    sequences: frozenset[str] = frozenset()
    """Types of node that stand between a body and its statements."""
    routine_guard: bytes = b""
    """A pattern that marks an `if` of one line as so routine that it reads better collapsed."""

    constructor_name: bytes | None = None
    throw_verb: str = "throw"
    routine_calls: str
    """Names that tell a reader nothing when only their result is used."""
    result_field: str
    """The field of a function's node that holds the type of its result."""
    parameter_label: Callable[[str], str]
    """From a parameter's code to what stands for it in a summary. Empty leaves it out."""
    is_public: Callable[[str, Sequence[str], str], bool]
    """From a declaration's name, the words before that name, and the kind of its owner."""
    test_heading: str = ""
    """A pattern that finds a test, in a function's code from its annotations through its name."""
    routine_annotations: tuple[str, ...] = ()
    """How those begin that are for compilers and other tools, and tell a reader nothing."""
    spelling: Callable[[str], str] = str
    """From a name as it is written to the name that is meant."""
    is_described: bool = False
    """Whether the description model has learned it."""

    def dialect_of(self, data: bytes) -> "Language":
        return self.dialect[1] if self.dialect and re.search(self.dialect[0], data[:_TOP_OF_FILE]) else self

    @cached_property
    def parser(self) -> tree_sitter.Parser:
        return tree_sitter.Parser(self.grammar)

    @cached_property
    def regions(self) -> Query:
        return self._query("regions.scm")

    @cached_property
    def top_level(self) -> Query:
        """More regions, for top-level statements. A pattern that began at the root would slow the whole search."""
        return self._query("top_level.scm")

    @cached_property
    def optional(self) -> Query:
        return self._query("optional.scm")

    @cached_property
    def symbols(self) -> Query:
        return self._query("symbols.scm")

    @cached_property
    def facts(self) -> Query:
        return self._query("facts.scm")

    @cached_property
    def routine_names(self) -> frozenset[bytes]:
        return frozenset(self.routine_calls.encode().split())

    @cached_property
    def links(self) -> Query:
        return self._query("links.scm")

    @cached_property
    def reserved_words(self) -> frozenset[bytes]:
        return frozenset(" ".join(self.keywords.values()).encode().split())

    @cached_property
    def grammar(self) -> tree_sitter.Language:
        package, function = self.grammar_source
        return tree_sitter.Language(getattr(import_module(package), function)())

    def _query(self, name: str) -> Query:
        paths = (folder / name for folder in self.query_folders)
        return Query(self.grammar, "\n".join(path.read_text("utf-8") for path in paths if path.exists()))
