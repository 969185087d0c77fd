"""The server's settings."""

import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Literal

from autofold.errors import AutofoldError
from autofold.planning.ratio import DEFAULT_RATIO, parse_ratio
from autofold.scoring.names import DEFAULT_SCORER, SCORERS
from autofold.text.regions import RegionOptions


@dataclass(frozen=True)
class Settings:
    ratio: Fraction = DEFAULT_RATIO
    scorer: str = DEFAULT_SCORER
    ranges: Literal["collapsed", "all"] = "collapsed"
    descriptions: bool | Literal["all"] = False
    project_topic: bool = True
    fold_fields: bool = False
    fold_signatures: bool = False

    @property
    def region_options(self) -> RegionOptions:
        return RegionOptions(self.fold_fields, self.fold_signatures)


def read_settings(values: object, fallback: Settings, current: Settings) -> tuple[Settings, list[str]]:
    """An absent key takes its value in `fallback`. A bad one keeps its `current` value, and gets a message."""
    if values is None:
        return fallback, []
    if not isinstance(values, Mapping):
        return current, [f"the settings must be an object, not {json.dumps(values)}"]
    changes: dict[str, Any] = {}
    problems = []
    for key, (field, parse) in _KEYS.items():
        if values.get(key) is not None:
            try:
                changes[field] = parse(values[key])
            except AutofoldError as error:
                changes[field] = getattr(current, field)
                problems.append(f"the setting autofold.{key} was ignored. {error}")
    return replace(fallback, **changes), problems


def _one_of(*choices: object) -> Callable[[object], object]:
    def parse(value: object) -> object:
        # In Python, 1 == True.
        if not any(value == choice and type(value) is type(choice) for choice in choices):
            raise AutofoldError(f"{json.dumps(value)} is not one of {', '.join(map(json.dumps, choices))}")
        return value

    return parse


_KEYS: dict[str, tuple[str, Callable[[object], object]]] = {
    "ratio": ("ratio", parse_ratio),
    "scorer": ("scorer", _one_of(*SCORERS)),
    "ranges": ("ranges", _one_of("collapsed", "all")),
    "descriptions": ("descriptions", _one_of(True, False, "all")),
    "projectTopic": ("project_topic", _one_of(True, False)),
    "foldFields": ("fold_fields", _one_of(True, False)),
    "foldSignatures": ("fold_signatures", _one_of(True, False)),
}
