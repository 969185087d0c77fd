"""The greedy choice of a rooted subtree: open next whatever gains the most for what it costs."""

from collections.abc import Callable
from heapq import heapify, heappop, heappush

import numpy as np

from autofold.planning.tree import Tree
from autofold.text.arrays import Bools, Floats

_MOST_ROUNDS = 64


def rank(tree: Tree, gains: Floats, opened: Bools) -> list[int]:
    """The closed nodes, best first, each after its parent.

    A node pays for its closed ancestors: when the best one is under a closed parent, the two become one candidate
    with their gains and costs pooled. This is Horn's rule for scheduling a tree, and takes O(n log n).
    """
    root = len(tree.parent)
    gain, cost = gains.tolist(), tree.cost.tolist()
    parents = tree.parent.tolist()
    leader = [*np.where(opened, root, np.arange(root)).tolist(), root]
    # Each candidate is a linked list of nodes, and the root's list is the result.
    following, last = [-1] * (root + 1), list(range(root + 1))
    heap = [(-gain[node] / cost[node], node, cost[node]) for node in np.flatnonzero(~opened).tolist()]
    heapify(heap)
    while heap:
        _, node, cost_when_queued = heappop(heap)
        if cost_when_queued != cost[node]:
            continue
        host = leader[parents[node]]
        while host != leader[host]:
            leader[host] = leader[leader[host]]
            host = leader[host]
        leader[node] = host
        following[last[host]], last[host] = node, last[node]
        if host != root:
            gain[host] += gain[node]
            cost[host] += cost[node]
            heappush(heap, (-gain[host] / cost[host], host, cost[host]))

    ranking, node = [], root
    while (node := following[node]) >= 0:
        ranking.append(node)
    return ranking


def rank_adaptively(tree: Tree, gains_given: Callable[[Bools], Floats], opened: Bools) -> list[int]:
    """For gains that depend on what is open already. A large file opens several nodes between two estimates."""
    opened = opened.copy()
    batch = -(-len(tree.parent) // _MOST_ROUNDS)
    ranking: list[int] = []
    while not opened.all():
        chosen = rank(tree, gains_given(opened), opened)[:batch]
        opened[chosen] = True
        ranking += chosen
    return ranking
