"""Features of which blocks use which, as far as the names in one file tell."""

from typing import NamedTuple

import numpy as np

from autofold.scoring.columns import Columns, log_columns
from autofold.scoring.evidence import Evidence
from autofold.text.arrays import Floats, Ints, distinct
from autofold.text.regions import CALLABLES, COMMENTS, MEMBER_BODIES, Kind
from autofold.text.words import look_up


def graph_features(evidence: Evidence) -> list[Columns]:
    """An entry point is used by no other member and reaches many. An export is named outside every member."""
    blocks, unit, count = evidence.blocks, evidence.unit, len(evidence.blocks)
    if not (found := _mentions(evidence, MEMBER_BODIES)):
        return []
    # The longest overload stands for its name.
    by_size = (blocks.last_line - blocks.first_line)[found.declared].argsort(kind="stable")
    block_named = np.zeros(found.name_count, np.intp)
    block_named[found.declared_name[by_size]] = found.declared[by_size]
    in_code = ~np.append(blocks.of_kind(*COMMENTS), False)[found.block]
    used = block_named[found.name[in_code]]
    user = np.append(np.where(blocks.outline, -1, unit), -1)[found.block[in_code]]
    exports = np.bincount(used[user < 0], minlength=count)
    user, used = np.divmod(distinct((user * count + used)[(user >= 0) & (user != used)]), count)

    def over_used(values: Floats | Ints) -> Floats:
        return np.bincount(user, (values * ~blocks.outline)[used], count).astype(float)

    size = evidence.code_lines * 5 / evidence.syntax.source.line_count
    users, uses = np.bincount(used, minlength=count), over_used(np.ones(count))
    largest_user = np.zeros(count)
    np.maximum.at(largest_user, used, size[user])
    names, values = log_columns(
        exports=exports,
        users=users,
        indirect_users=np.bincount(used, users[user] + 1, count),
        largest_user=largest_user,
        uses=uses,
        uses_if_unused=uses * (users == 0),
        reach=over_used(size + over_used(size + over_used(size))),
    )
    of_type = log_columns(type_users=np.append(users, 0), type_exports=np.append(exports, 0))
    return [
        Columns(names, values),
        Columns(tuple(f"unit_{name}" for name in names), values[unit]),
        Columns(of_type.names, of_type.values[evidence.type]),
    ]


def mention_features(evidence: Evidence) -> list[Columns]:
    """Where the names of the file's own methods come up, and which methods share a name."""
    syntax, regions, links, count = evidence.syntax, evidence.blocks, evidence.links, len(evidence.blocks)
    if not (found := _mentions(evidence, CALLABLES)):
        return []
    declared, declared_name, name_count, name, place, end = found
    name_of = np.full(count + 1, name_count)
    name_of[declared] = declared_name
    in_comment = np.append(regions.of_kind(*COMMENTS), False)[place]
    is_call = ~in_comment & (np.frombuffer(syntax.source.data, np.uint8)[end] == ord("("))
    caller = np.append(links.member, -1)[place]
    is_own_name = name_of[caller] == name

    def by_name(weights: Floats | Ints) -> Floats:
        return np.bincount(name, weights, name_count + 1).astype(float).take(name_of[:-1])

    def by_place(weights: Floats | Ints) -> Floats:
        return np.bincount(place + 1, weights, count + 1)[1:].astype(float)

    lines = np.append(regions.last_line - regions.first_line, 0)
    name_lines = np.bincount(name_of, lines)
    calls_other = (is_call & ~is_own_name).astype(int)
    local_calls = by_place(calls_other)
    return [
        log_columns(
            callers=by_name(calls_other),
            caller_lines=by_name(calls_other * lines[caller]),
            mentions_in_prose=by_name((in_comment & (caller < 0)).astype(int)),
            own_local_calls=local_calls,
            local_calls=regions.sum_in_subtree(local_calls),
            callee_lines=by_place(calls_other * name_lines[name]),
            calls_of_own_name=regions.sum_in_subtree(by_place((is_call & is_own_name).astype(int))),
            overloads=np.append(np.bincount(declared_name), 0)[name_of[:-1]],
            share_of_overloads=(name_of < name_count)[:-1] * lines[:-1] / np.maximum(name_lines[name_of[:-1]], 1),
            other_mentions=by_name((~in_comment & ~is_call & ~is_own_name).astype(int)),
        )
    ]


class _Mentions(NamedTuple):
    declared: Ints
    """The blocks that have a name."""
    declared_name: Ints
    name_count: int
    name: Ints
    """For each mention that is no declaration."""
    block: Ints
    end: Ints


def _mentions(evidence: Evidence, kinds: tuple[Kind, ...]) -> _Mentions | None:
    blocks, words = evidence.blocks, evidence.syntax.tokens.words
    declared = np.flatnonzero(blocks.of_kind(*kinds) & (blocks.name_end > blocks.name_start))
    if not len(declared) or not len(words.start):
        return None
    start, end, keys = words.identifiers()
    declaration = start.searchsorted(blocks.name_start[declared]).clip(max=len(start) - 1)
    names, declared_name = np.unique(keys[declaration], return_inverse=True)
    name = look_up(names, keys)
    name[declaration] = len(names)
    found = np.flatnonzero(name < len(names))
    return _Mentions(declared, declared_name, len(names), name[found], blocks.innermost_at(start[found]), end[found])
