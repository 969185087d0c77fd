#!/usr/bin/env python3
# SPDX-License-Identifier: MIT
"""Condenses a web server's access log into its slowest routes.

Numbers in a path are replaced, so that /orders/17 and /orders/18 count as one route.
"""

import argparse
import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from statistics import median

LINE = re.compile(r'"(?P<verb>[A-Z]+) (?P<path>[^ ?]+)\S* [^"]*" (?P<status>\d{3}) (?P<seconds>\d+\.\d+)$')


class Outcome(Enum):
    SERVED = "served"
    REFUSED = "refused"
    FAILED = "failed"


@dataclass
class Route:
    """The requests that one route has answered."""

    name: str
    seconds: list[float] = field(default_factory=list)
    failures: int = 0

    @property
    def typical_seconds(self) -> float:
        return median(self.seconds) if self.seconds else 0.0

    def record(self, outcome: Outcome, seconds: float) -> None:
        """Counts one request.

        A refusal does no work, so its time would flatter the route.
        """
        if outcome is not Outcome.REFUSED:
            self.seconds.append(seconds)
        if outcome is Outcome.FAILED:
            self.failures += 1


def outcome_of(status: int) -> Outcome:
    match status // 100:
        case 4:
            return Outcome.REFUSED
        case 5:
            return Outcome.FAILED
        case _:
            return Outcome.SERVED


def digest(lines: Iterable[str]) -> list[Route]:
    """Groups requests by route, the slowest first.

    Lines that are no requests are skipped.
    """
    requests = defaultdict(list)
    for request in filter(None, map(LINE.search, lines)):
        path = re.sub(r"/\d+\b", "/{id}", request["path"])
        requests[f"{request['verb']} {path}"].append(request)

    routes = []
    for name, answered in requests.items():
        routes.append(route := Route(name))
        for request in answered:
            route.record(outcome_of(int(request["status"])), float(request["seconds"]))
    return sorted(routes, key=lambda route: -route.typical_seconds)


def _rows(routes: list[Route]) -> Iterator[str]:
    width = max((len(route.name) for route in routes), default=0)
    for route in routes:
        warning = f"  {route.failures} failed" if route.failures else ""
        yield f"{route.name:<{width}}  {route.typical_seconds * 1000:7.1f} ms{warning}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", type=Path)
    parser.add_argument(
        "--top",
        type=int,
        default=10,
        help="how many routes to show",
    )
    arguments = parser.parse_args()
    try:
        with arguments.log.open(encoding="utf-8", errors="replace") as log:
            routes = digest(log)
    except OSError as error:
        print(f"Cannot read {arguments.log}: {error.strerror}", file=sys.stderr)
        return 1
    print(*_rows(routes[: arguments.top]), sep="\n")
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
