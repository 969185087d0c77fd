"""The greedy choice of a rooted subtree: open next whatever gains the most for each line that it costs."""

from collections.abc import Callable
from heapq import heapify, heappop, heappush

import numpy as np

from autofold.text.arrays import Bools, Floats
from autofold.text.regions import Regions

_MOST_ROUNDS = 64


def rank(regions: Regions, gains: Floats, opened: Bools) -> list[int]:
    """The closed regions, best first, each after its parent.

    A region pays for its closed ancestors: when the best one is under a closed parent, the two become one candidate
    with their gains and lines pooled. This is Horn's rule for scheduling a tree, and takes O(n log n).
    """
    root = len(regions)
    gain, lines = gains.tolist(), regions.own_lines.tolist()
    parents = regions.parent.tolist()
    leader = [*np.where(opened, root, np.arange(root)).tolist(), root]
    # Each candidate is a linked list of regions, and the root's list is the result.
    following, last = [-1] * (root + 1), list(range(root + 1))
    heap = [(-gain[region] / lines[region], region, lines[region]) for region in np.flatnonzero(~opened).tolist()]
    heapify(heap)
    while heap:
        _, region, lines_when_queued = heappop(heap)
        if lines_when_queued != lines[region]:
            continue
        host = leader[parents[region]]
        while host != leader[host]:
            leader[host] = leader[leader[host]]
            host = leader[host]
        leader[region] = host
        following[last[host]], last[host] = region, last[region]
        if host != root:
            gain[host] += gain[region]
            lines[host] += lines[region]
            heappush(heap, (-gain[host] / lines[host], host, lines[host]))

    ranking, region = [], root
    while (region := following[region]) >= 0:
        ranking.append(region)
    return ranking


def rank_adaptively(regions: Regions, gains_given: Callable[[Bools], Floats], opened: Bools) -> list[int]:
    """For gains that depend on what is open already. A large file opens several regions between two estimates."""
    opened = opened.copy()
    batch = -(-len(regions) // _MOST_ROUNDS)
    ranking: list[int] = []
    while not opened.all():
        chosen = rank(regions, gains_given(opened), opened)[:batch]
        opened[chosen] = True
        ranking += chosen
    return ranking
