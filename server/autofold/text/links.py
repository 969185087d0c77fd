"""How a file is tied to others: what it declares for them, and what it takes from them."""

from dataclasses import dataclass, field
from typing import NamedTuple

DEFAULT_EXPORT = "default"
EVERYTHING = "*"


class Import(NamedTuple):
    module: str
    """As it is written. Empty where `name` starts from the root of all packages."""
    name: str
    """What is taken from the module, perhaps with dots. Empty for the module itself."""
    alias: str
    """What the file calls it: `EVERYTHING` for all that it holds, and empty if the import does not say."""


@dataclass(frozen=True)
class Links:
    package: str = ""
    """As a clause declares it."""
    imports: list[Import] = field(default_factory=list)
    declared: dict[str, bool] = field(default_factory=dict)
    """Whether each name at the top level is public."""
    exports: dict[str, str] = field(default_factory=dict)
    """From the name that other files use to the file's own, where a statement says so."""
    conformances: list[tuple[str, str]] = field(default_factory=list)
    """A type and an interface that it is asserted to satisfy."""
