"""Messages and the log, in which other people's text stays text."""

import logging

from autofold.views.terminal import printable

log = logging.getLogger("autofold")


def start_logging() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_PrintableFormatter("%(levelname)s %(name)s: %(message)s"))
    logging.basicConfig(handlers=[handler])


def inert(message: str) -> str:
    """One line with no link. VS Code makes a link of `[text](command:…)` in any notification."""
    return printable(message).replace("\n", " ").replace("](", "] (")


class _PrintableFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return printable(super().format(record))
