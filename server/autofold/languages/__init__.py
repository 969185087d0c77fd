"""The languages that Autofold reads. Each is a table and a few queries; `docs/architecture.md` shows how to add one."""

from autofold.languages.go import GO
from autofold.languages.java import JAVA
from autofold.languages.javascript import JAVASCRIPT, JAVASCRIPT_REACT
from autofold.languages.python import PYTHON
from autofold.languages.typescript import TYPESCRIPT, TYPESCRIPT_REACT
from autofold.syntax.language import Language

LANGUAGES = {
    language.id: language for language in (JAVA, PYTHON, TYPESCRIPT, TYPESCRIPT_REACT, JAVASCRIPT, JAVASCRIPT_REACT, GO)
}
_BY_EXTENSION = {extension: language for language in LANGUAGES.values() for extension in language.extensions}


def language_of(file_name: str) -> Language | None:
    """By its extension, in any letter case."""
    _, dot, extension = file_name.rpartition(".")
    return _BY_EXTENSION.get(dot + extension.lower())
