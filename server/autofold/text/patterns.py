"""Regular expressions that cost nothing until they are used. A short run needs fewer than half of ours."""

import re
from typing import AnyStr, cast


def deferred(text: AnyStr, flags: int = 0) -> re.Pattern[AnyStr]:
    return cast("re.Pattern[AnyStr]", _Deferred(text, flags))


class _Deferred:
    def __init__(self, text: str | bytes, flags: int) -> None:
        self._text, self._flags = text, flags

    def __getattr__(self, name: str) -> object:
        """Runs once for each method, which is then found on the instance."""
        found = vars(self)[name] = getattr(re.compile(self._text, self._flags), name)
        return found
