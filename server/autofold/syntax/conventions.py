"""How a language's projects are laid out, and how its names find their meaning."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

# Some projects put a letter or two before their types' capital.
CAPITALISED_NAME = r"(?<![\w.])(?:(?>(?:[a-z][a-z\d_]*+\.)+)|[a-z]{0,2}+)[A-Z]\w*+"
_DOTTED_NAME = r"(?<![\w$])(?<![^.]\.)[A-Za-z_$][\w$]*+(?>(?:\.[A-Za-z_$][\w$]*+){0,4})"


class Scope(Enum):
    """What shares its top-level names without an import. Whichever it is, it is called a module."""

    FILE = auto()
    FOLDER = auto()
    CLAUSE = auto()
    """The files that declare the same package."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Conventions:
    """Languages that can import each other share one. Paths have `/` between their parts."""

    scope: Scope
    module_path: Callable[[str], str] = str
    """From a module as an import writes it to a path with no extension. A relative one starts with a dot."""
    has_submodules: bool = False
    """Whether the modules below a module are its members."""
    index_name: str = ""
    """Of the file that stands for its folder, with no extension."""
    source_folders: Sequence[str] = ()
    """Where a package's modules may lie, if they are not right in its folder."""
    manifest: tuple[str, str] | None = None
    """A file's name, and a pattern whose group is the name by which that file's folder is imported."""
    reference: str = _DOTTED_NAME
    """A pattern for the names in code that may lead to another file."""

    build_files: Sequence[str]
    output_folders: Sequence[str] = ()
    """Where a build puts source files of this language."""
    tests: str
    """A pattern for the paths of tests, beyond the folders that all languages use."""
    test_libraries: tuple[str, ...] = ()
    """If there are any, a test must also import a name that starts with one."""
    generated: str = ""
    """A pattern for paths, like the next."""
    tooling: str = ""

    parameter: str
    """A pattern for a parameter, with the groups `names` and, if functions are told apart by it, `type`."""
    has_overloads: bool = False
    has_implicit_self: bool = False
    is_structural: bool = False
    """Whether a type satisfies an interface without naming it."""
