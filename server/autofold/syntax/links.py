"""Reads a file's package, imports and exports from what the links query finds."""

import re
from operator import itemgetter

from autofold.syntax.file import Syntax
from autofold.syntax.queries import Captures
from autofold.text.links import DEFAULT_EXPORT, EVERYTHING, Import, Links
from autofold.text.source import Span

# Deeper than this, an import is hardly ever found, and looking for one would walk the whole tree.
_DEEPEST_LINK = 7


def read_links(syntax: Syntax) -> tuple[Links, list[Span]]:
    """With the spans of the clauses and imports, whose names are no uses."""
    package, imports, exports, conformances = "", [], {}, []
    clauses = [node.byte_range for node in syntax.parsed.imports]
    for span, (role, captures) in sorted(_by_node(syntax).items(), key=itemgetter(0)):
        module, name, alias = (_text(syntax, captures, part) for part in ("subject", "name", "target"))
        kind, _, form = role.partition(".")
        if kind == "package":
            package = _text(syntax, captures, role)
        elif kind == "import":
            name = DEFAULT_EXPORT if form == "default" else name
            imports.append(Import(module, name, EVERYTHING if form == "all" else alias or name))
        elif kind == "export":
            exports[DEFAULT_EXPORT if form == "default" else alias or name] = name
        elif satisfier := re.search(r"\w++(?=[{)\[])", name):
            conformances.append((satisfier[0], alias))
        clauses += [span] if kind in ("package", "import") else []
    declared = {one.name: one.is_public for one in syntax.declarations if not one.receiver}
    # A variable that only receives an import declares nothing of its own.
    for imported in imports:
        if imported.alias in declared and not syntax.language.is_indented:
            del declared[imported.alias]
    # A call that loads a module is also found on its own, inside the import that names its parts.
    named = {imported.module for imported in imports if imported.alias}
    imports = [imported for imported in dict.fromkeys(imports) if imported.alias or imported.module not in named]
    return Links(package, imports, declared, exports, conformances), clauses


def _by_node(syntax: Syntax) -> dict[Span, tuple[str, Captures]]:
    """Of two patterns for one node, the earlier wins."""
    matches = syntax.language.links.matches(syntax.parsed.root, depth=_DEEPEST_LINK)
    latest_first = sorted(matches, key=itemgetter(0), reverse=True)
    return {captures[role][0].byte_range: (role, captures) for _, role, captures in latest_first}


def _text(syntax: Syntax, captures: Captures, part: str) -> str:
    if part not in captures:
        return ""
    return syntax.language.spelling("".join(syntax.source.text(*captures[part][0].byte_range).split()).strip("\"'`"))
