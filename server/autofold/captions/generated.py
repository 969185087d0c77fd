"""What captions need to know of generated descriptions, without loading the model that writes them."""

from autofold.syntax.file import Syntax
from autofold.text.regions import Kind
from autofold.text.wording import shorten

_MARK = "≈ "
_WIDTH = 90
# The model reads only the start of a method, so it cannot speak for a very long one.
_LONGEST_METHOD = 20_000


def generated_caption(description: str) -> str:
    return shorten(_MARK + description, _WIDTH)


def method_key(syntax: Syntax, region: int) -> int | None:
    """Equal, within one process, for methods of the same text and class. None for a region that is not described."""
    regions, data = syntax.regions, syntax.source.data
    if regions.kind.item(region) != Kind.METHOD or not syntax.language.is_described:
        return None
    head, end, owner = regions.head.item(region), regions.end.item(region), regions.parent.item(region)
    owner = regions.parent.item(owner) if regions.kind.item(owner) == Kind.MEMBERS else owner
    if end - head > _LONGEST_METHOD:
        return None
    return hash((data[regions.name_start.item(owner) : regions.name_end.item(owner)], data[head:end]))
