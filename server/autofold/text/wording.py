"""Small turns of phrase that captions and overviews share."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from autofold.text.words import subwords

SEPARATOR = " · "

_FILLER = "the and for this that with from its given specified return get set create new method constructor default"


def shorten(text: str, width: int) -> str:
    """Cuts between words where it can."""
    if len(text) <= width:
        return text
    cut = text.rfind(" ", width * 2 // 3, width)
    return text[: cut if cut > 0 else width - 1].rstrip(" ,;:…") + "…"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("" if count == 1 else "es" if noun.endswith("s") else "s")


def counted_by_kind(kinds: Iterable[str]) -> str:
    return ", ".join(counted(count, kind) for kind, count in Counter(kinds).most_common())


def listed(opening: str, items: Iterable[str], width: int, has_more: bool = False, glue: str = ": ") -> str:
    """`opening: a, b, …` with as many items as fit."""
    shown: list[str] = []
    room = width - len(opening) - len(", …")
    for item in items:
        room -= len(item) + 2
        if room < 0:
            has_more = True
            break
        shown.append(item)
    return f"{opening}{glue}{', '.join(shown)}{', …' * has_more}" if shown else opening


def adds_to(sentence: str, visible: str) -> bool:
    """Whether a sentence has a word of substance that the visible text lacks."""
    return bool(_stems(sentence) - _stems(_FILLER) - _stems(visible))


@lru_cache(8)
def _stems(text: str) -> set[str]:
    stems = {word.rstrip("s").removesuffix("e") for word in subwords(text) if len(word) > 2}
    return stems if text.isascii() else stems | {letter for letter in text if not letter.isascii()}
