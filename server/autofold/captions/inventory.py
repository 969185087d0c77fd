"""Sums a body up by name, such as `9 steps: calls read, copy, … · may set size · may throw ZipException`.

It is for a body that does too much to be quoted, where a few of its steps would pass for the whole.
"""

from autofold.captions.choices import with_work_in_conditions
from autofold.captions.exits import exit_phrases
from autofold.captions.interest import MAIN_ASSERTION, NOTABLE, telling_span
from autofold.captions.naming import Offer, condition_offers, names_of, offers_of, spelled_out
from autofold.captions.phrases import header, value_of, verb_of
from autofold.syntax.body import Body
from autofold.syntax.file import Syntax
from autofold.syntax.steps import Act, Step
from autofold.text.wording import SEPARATOR, counted

_MOST_READ = 12
_MOST_VALUES = 5
_FEWEST_ALIKE = 3
_SHORTEST_ALONE = 6
_LONGEST_CONDITION = 44
_SHORTEST_EXAMPLE = 14
_ROOM_FOR_ACTION = 28
_MORE = ", …"


def sum_up(syntax: Syntax, body: Body, steps: list[Step], weights: list[int], width: int) -> str:
    steps, weights = with_work_in_conditions(syntax.parsed, steps, weights)
    notable = [index for index, weight in enumerate(weights) if weight >= NOTABLE]
    acts = [index for index in notable if steps[index].act not in (Act.EXIT, Act.ASSERTION)]
    exits = exit_phrases(syntax, body, steps, width * 9 // 20)
    # A test's main action needs room for its name, and no exit may be cut off.
    for_checks = width - len(SEPARATOR.join(["", *exits])) - (_ROOM_FOR_ACTION if acts else 0)
    endings = _checks(syntax, steps, weights, for_checks) + exits
    loop = steps[acts[-1]].frame if acts else None
    outside = (steps[at] for at in notable if steps[at].frame != loop)
    if loop and loop.keyword != "callback" and all(step.variable or step.act is Act.EXIT for step in outside):
        opening, acts = header(syntax, loop), [index for index in acts if steps[index].frame == loop]
        endings = ["may stop early"] * any(steps[index].verb == "break" for index in acts) + endings
    else:
        opening = "" if MAIN_ASSERTION in weights else _size([steps[index] for index in notable])
    room = width - len(opening) - sum(len(phrase + SEPARATOR) for phrase in endings)

    chosen = sorted(acts, key=lambda index: -weights[index])[:_MOST_READ]
    names = {index: names_of(syntax, body, steps[index]) for index in chosen}
    offers = offers_of(steps, names)
    is_partial = len(acts) > _MOST_READ or not all(names.values())
    is_alike = len(offers) == 1 and len(acts) >= _FEWEST_ALIKE and all(names.values())
    if is_alike and room >= _LONGEST_CONDITION:
        # One name says little of several like steps, and an example says more.
        example = value_of(syntax, body, steps[acts[0]], is_brief=False)
        are_branches = len({steps[index].guard for index in acts} - {None}) == len(acts)
        lead = f"{len(acts)} {'branches' if are_branches else 'steps'} such as "
        return SEPARATOR.join([lead + example.abridged(room + len(opening) - len(lead)), *endings])
    if not offers and MAIN_ASSERTION not in weights:
        offers, opening = condition_offers(syntax, steps), _size([steps[index] for index in notable])
    clauses = _clauses(offers, room, is_partial)
    text = SEPARATOR.join(clauses)
    spare = room - len(text) - 2 * len(_MORE)
    if spare >= _SHORTEST_ALONE and all(name in text and index in names for _, name, index in offers):
        clauses = _clauses(spelled_out(syntax, body, steps, names, offers, spare), room, is_partial)
    if not clauses and not opening[:1].isdigit():
        # After a loop's header, the endings would seem to lie in the loop.
        opening, clauses = "", [f"{len(acts)} steps"] * (len(acts) > 1)
    return opening + SEPARATOR.join([*clauses, *endings])


def _checks(syntax: Syntax, steps: list[Step], weights: list[int], width: int) -> list[str]:
    """For a test."""
    if MAIN_ASSERTION not in weights:
        return []
    count, main = sum(step.act is Act.ASSERTION for step in steps), steps[weights.index(MAIN_ASSERTION)]
    lead = f"{count} checks such as " * (count > 1) + ("fails if " if main.verb == "fail" else verb_of(syntax, main))
    if steps[-1].verb == "fail" and not steps[-1].guard:
        return ["fails if it reaches its end"]
    example = syntax.quoter.quotation(*telling_span(main)).without_noise()
    is_told = example and (not main.verb or main.verb == "expect" or (main.guard and main.guard.keyword == "if"))
    condition = " if …" * (main.guard is not None and main.verb != "fail")
    room = width - len(lead + condition)
    return [
        lead + example.abridged(room) + condition if is_told and room >= _SHORTEST_EXAMPLE else counted(count, "check")
    ]


def _clauses(offers: list[Offer], room: int, is_partial: bool) -> list[str]:
    """Takes names in the order offered while they fit, and tells them in the order of the code."""
    places: dict[str, dict[str, int]] = {}
    cut = set()
    room += len(SEPARATOR) - 2 * len(_MORE)
    verbs_size = sum(len(f"{SEPARATOR}{verb} ") - len(", ") for verb in {verb for verb, _, _ in offers})
    if sum(len(name) + len(", ") for _, name, _ in offers) + verbs_size > room:
        offers = [(verb, _brief(verb, name), place) for verb, name, place in offers]
    for verb, name, place in offers:
        if name in places.get(verb, ()):
            continue
        cost = len(name) + (len(", ") if verb in places else len(f"{SEPARATOR}{verb} "))
        if cost <= room:
            room -= cost
            places.setdefault(verb, {})[name] = place
        else:
            cut.add(verb)
    verbs = sorted(places, key=lambda verb: min(places[verb].values()))
    marked = [verb for verb in verbs if verb in cut][:2] or verbs[-1:] * bool(cut or is_partial)
    return [
        f"{verb} {', '.join(sorted(places[verb], key=places[verb].__getitem__))}{_MORE * (verb in marked)}"
        for verb in verbs
    ]


def _brief(verb: str, name: str) -> str:
    """Where not all would fit, more names say more than longer ones."""
    owner, _, member = name.rpartition(".")
    is_needed = owner in ("", "super") or len(member) < _SHORTEST_ALONE or "call" not in verb
    return name if is_needed else member


def _size(steps: list[Step]) -> str:
    guards = {step.guard for step in steps if step.guard}
    is_plain_switch = all(guard.keyword == "case" and not guard.is_partial for guard in guards)
    if is_plain_switch and len(guards) > 1 and sum(not step.guard for step in steps) <= 1:
        return f"{len(guards)} cases: "
    if any(step.frame and step.frame.keyword != "callback" for step in steps):
        return f"{counted(len(steps), 'step')}, with a loop: "
    return f"{len(steps)} steps: " if len(steps) > _MOST_VALUES else ""
