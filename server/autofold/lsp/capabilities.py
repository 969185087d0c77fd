"""What the client said that it can do."""

from dataclasses import dataclass
from typing import Self

from autofold.lsp.parameters import lookup, optional

# For each position encoding, its codec and the bytes in one of its units.
_UNITS = {"utf-16": ("utf-16-le", 2), "utf-8": ("utf-8", 1), "utf-32": ("utf-32-le", 4)}


@dataclass(frozen=True)
class ClientCapabilities:
    answers_configuration: bool
    registers_configuration: bool
    registers_watchers: bool
    refreshes_folds: bool
    shows_progress: bool
    range_limit: int | None
    hover_format: str
    position_encoding: str

    @classmethod
    def read(cls, declared: object) -> Self:
        return cls(
            answers_configuration=bool(lookup(declared, "workspace.configuration")),
            registers_configuration=bool(lookup(declared, "workspace.didChangeConfiguration.dynamicRegistration")),
            registers_watchers=bool(lookup(declared, "workspace.didChangeWatchedFiles.dynamicRegistration")),
            refreshes_folds=bool(lookup(declared, "workspace.foldingRange.refreshSupport")),
            shows_progress=bool(lookup(declared, "window.workDoneProgress")),
            range_limit=optional(declared, "textDocument.foldingRange.rangeLimit", int),
            hover_format=_preferred(declared, "textDocument.hover.contentFormat", ["markdown", "plaintext"]),
            position_encoding=_preferred(declared, "general.positionEncodings", list(_UNITS)),
        )

    def length(self, text: str) -> int:
        """In the units of the client's positions."""
        codec, unit_size = _UNITS[self.position_encoding]
        return len(text.encode(codec)) // unit_size


def _preferred(declared: object, path: str, ours: list[str]) -> str:
    """The client's first choice among ours, or else our first."""
    return next((choice for choice in optional(declared, path, list) or [] if choice in ours), ours[0])
