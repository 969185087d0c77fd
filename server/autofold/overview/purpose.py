"""One line on what a file is."""

import re
from collections.abc import Sequence

from autofold.syntax.declarations import TYPE_KINDS, Declaration, ungrouped
from autofold.syntax.file import Syntax
from autofold.syntax.prose import first_sentence
from autofold.text.licences import is_legal_notice
from autofold.text.wording import SEPARATOR, adds_to, counted, listed, shorten

_WIDTH = 110
_LONGEST_SENTENCE = 200
_LONGEST_PART = 70
# What editors' templates leave in a new file.
_TEMPLATE = re.compile(r"created (?:by|on|with)\b|user: |author\b|date: |todo\b|document me|\$", re.I)
_UNIVERSAL_METHODS = {"equals", "hashCode", "toString", "clone", "String", "Error", "__repr__", "__str__", "__eq__"}
_OFFERINGS = ("method", "function", "element", *TYPE_KINDS, "field", "constant", "variable", "accessor")


def purpose(syntax: Syntax) -> str:
    """The author's first sentence on the module or its main type, or else what is declared. Needs no model."""
    main = syntax.main_type
    sentence = _sentence(first_sentence(syntax.file_comment)) if syntax.language.has_modules or not main else ""
    # A lone word is a title.
    if sentence and not (sentence.isascii() and sentence.isidentifier()):
        return sentence
    tests = [declared.name for declared in syntax.all_declarations() if declared.kind == "test"]
    if main is None:
        return _of_tests(tests) or _of_module(list(ungrouped(syntax.declarations)))
    if words := authors_words(main):
        return SEPARATOR.join(filter(None, (words, marks(main), _components(main))))
    structure = _of_tests(tests) or _of_type(main, syntax.members_of(main), syntax.language.has_modules)
    return f"{sentence}. {structure}" if (sentence := _sentence(main.doc)) else structure


def marks(declared: Declaration) -> str:
    """Its annotations or decorators, which may name its route or its table. May be empty."""
    return shorten(" ".join(declared.annotations), _LONGEST_PART)


def authors_words(declared: Declaration) -> str:
    """Empty if they only repeat its name."""
    return _sentence(declared.doc) if adds_to(declared.doc, f"{declared.name} {declared.kind}") else ""


def lineage(declared: Declaration) -> str:
    """Such as `extends Reader and implements Closeable`. May be empty."""
    return " and ".join(f"{verb} {', '.join(types[:3])}" for verb, types in declared.supertypes.items())


def enum_constants(declared: Declaration) -> list[Declaration]:
    return [member for member in declared.members if declared.kind == "enum" and member.plain_kind == "constant"]


def is_universal(member: Declaration) -> bool:
    """Whether any type might have it, so that it says nothing of this one."""
    return member.name in _UNIVERSAL_METHODS


def _sentence(text: str) -> str:
    return "" if _TEMPLATE.match(text) or is_legal_notice(text) else shorten(text, _LONGEST_SENTENCE)


def _components(declared: Declaration) -> str:
    return shorten(declared.parameters, _LONGEST_PART)


def _of_tests(names: Sequence[str]) -> str:
    return listed(counted(len(names), "test"), names, _WIDTH) if names else ""


def _of_module(declarations: Sequence[Declaration]) -> str:
    public = [declared for declared in declarations if declared.is_public] or declarations
    types = [declared for declared in public if declared.kind in TYPE_KINDS]
    free = [declared for declared in public if declared.kind not in TYPE_KINDS and not declared.receiver]
    is_about_types = 2 * sum(declared.size for declared in free) < sum(declared.size for declared in public)
    noun, names = _offering((types if is_about_types else free) or public)
    if len(names) < sum(declared.kind == noun for declared in declarations):
        noun = f"public {noun}"
    is_program = any(declared.kind == "entry point" for declared in declarations)
    return _with_offering("Program" if is_program else "", noun, names)


def _of_type(main: Declaration, members: Sequence[Declaration], is_named: bool) -> str:
    """A type is named where its file may be called otherwise."""
    noun, names = _offering(enum_constants(main) or members)
    behaviour = [member for member in members if member.kind in ("method", "accessor")]
    if any(member.kind == "entry point" and member.is_static for member in members):
        what, names = "program", names if noun == "method" else []
    elif main.kind == "class" and main.is_abstract:
        what = "abstract class"
    elif main.kind == "class" and behaviour and all(member.is_static for member in behaviour):
        what = "utility class"
    else:
        what = main.kind
    opening = f"{marks(main)} {what}" if main.annotations else what.capitalize()
    if is_named:
        opening += f" {main.name}"
    if main.parameters:
        opening += f" of {_components(main)}"
    if related := lineage(main):
        opening += f" that {related},"
    return _with_offering(opening, noun, names)


def _with_offering(opening: str, noun: str, names: Sequence[str]) -> str:
    if not names:
        return opening.removesuffix(",")
    count = counted(len(names), noun)
    return listed(f"{opening} with {count}" if opening else count, dict.fromkeys(names), _WIDTH)


def _offering(members: Sequence[Declaration]) -> tuple[str, list[str]]:
    """The kind of member that says most about its owner, and their names: the public and the long first."""
    for kind in _OFFERINGS:
        of_kind = [member for member in members if member.kind == kind]
        if not all(map(is_universal, of_kind)):
            if kind in ("method", "function", *TYPE_KINDS):
                of_kind.sort(key=lambda member: (is_universal(member), not member.is_public, -member.size))
            return kind, [member.name for member in of_kind]
    return "", []
