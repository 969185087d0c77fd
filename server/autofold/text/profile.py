"""What a project's overview needs to know of one file: what it declares, and which names it uses."""

from dataclasses import dataclass
from enum import Enum, IntEnum, auto


class Use(IntEnum):
    """The ways in which a file can name what another declares. One occurrence may count as several."""

    CODE = 0
    SUPERTYPE = 1
    RESULT = 2
    """Of a public method."""
    COMMENT = 3
    INTRODUCTION = 4
    """The comment on the file's main type, or on its module or package."""
    EXPORT = 5
    """The file that stands for a package passes the name on."""


class Trait(Enum):
    PUBLIC = auto()
    INTERFACE = auto()
    EXCEPTION = auto()
    DEPRECATED = auto()
    GENERATED = auto()
    """Or minified."""
    PROGRAM = auto()
    """It has a main function."""


@dataclass(frozen=True)
class Profile:
    name: str
    """Of the main type or the module. Empty in a file that declares nothing, such as a package's documentation."""
    public_types: list[str]
    traits: frozenset[Trait]
    line_count: int
    public_methods: int
    introduction: str
    """The first sentence of the comment on the main type, the module or the package."""
    introduction_words: int
    """The length of that whole comment."""
    package_comment: str
    """The first sentence of what it says of its whole package."""
    uses: dict[Use, dict[str, int]]
    """How often each name occurs, as it is written."""
