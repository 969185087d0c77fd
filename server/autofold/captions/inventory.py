"""Sums a body up by name, such as `9 steps: calls read, copy, … · may set size · may throw ZipException`.

It is for a body that does too much to be quoted, where a few of its steps would pass for the whole.
"""

import re

from autofold.captions.exits import exit_phrases
from autofold.captions.interest import MAIN_ASSERTION, NOTABLE, telling_span
from autofold.captions.phrases import header, value_of, verb_of
from autofold.syntax.body import Body
from autofold.syntax.file import Syntax
from autofold.syntax.idioms import has_telling_call, main_call
from autofold.syntax.steps import Act, Step
from autofold.text.regions import Kind
from autofold.text.wording import SEPARATOR, counted

_Offer = tuple[str, str, int]
"""A verb, a name, and a place that orders what is told."""

_TARGET = re.compile(rb"(?:this\.|self\.|\+\+|--|\*)?((?:this|self)\[\w++\]|[\w$.#]++)(?!\()")
_ASSIGNING = re.compile(rb"(?:[^(=\[]++|\[[^\]]*+\])*+= ")
_UPDATES = re.compile(rb"[-+*/|&^]=|\+\+|--")
_MOST_READ = 12
_MOST_VALUES = 5
_LONGEST_NAME = 28
_LONGEST_CONDITION = 44
_SHORTEST_EXAMPLE = 14
_MORE = ", …"


def sum_up(syntax: Syntax, body: Body, steps: list[Step], weights: list[int], width: int) -> str:
    notable = [index for index, weight in enumerate(weights) if weight >= NOTABLE]
    acts = [index for index in notable if steps[index].act not in (Act.EXIT, Act.ASSERTION)]
    endings = _checks(syntax, steps, weights, width * 3 // 5) + exit_phrases(syntax, body, steps, width * 9 // 20)
    loop = steps[acts[-1]].frame if acts else None
    if loop and loop.keyword != "callback" and all(steps[at].frame == loop or steps[at].variable for at in acts):
        opening, acts = header(syntax, loop), [index for index in acts if steps[index].frame == loop]
        endings = ["may stop early"] * any(steps[index].verb == "break" for index in acts) + endings
    else:
        opening = "" if MAIN_ASSERTION in weights else _size([steps[index] for index in notable])
    room = width - len(opening) - sum(len(phrase + SEPARATOR) for phrase in endings)

    chosen = sorted(acts, key=lambda index: -weights[index])[:_MOST_READ]
    names = {index: _names(syntax, body, steps[index]) for index in chosen}
    offers = _offers(steps, names)
    is_partial = len(acts) > _MOST_READ or not all(names.values())
    if len(offers) == 1 < len(acts) and all(names.values()) and room >= _LONGEST_CONDITION:
        # One name says little of several like steps, and an example says more.
        example = value_of(syntax, body, steps[acts[0]], is_brief=False)
        lead = f"{len(acts)} {'branches' if all(steps[index].guard for index in acts) else 'steps'} such as "
        return SEPARATOR.join([lead + example.abridged(room + len(opening) - len(lead)), *endings])
    if not offers and MAIN_ASSERTION not in weights:
        offers, opening = _conditions(syntax, steps), _size([steps[index] for index in notable])
    return opening + SEPARATOR.join([*_clauses(offers, room, is_partial), *endings])


def _offers(steps: list[Step], names: dict[int, list[tuple[str, str]]]) -> list[_Offer]:
    """Every step's first name comes before any second one.

    A name gets `may` unless one of its steps always runs, or it is in both ways of a choice.
    """
    skip = next((step for step in steps if step.verb in ("break", "continue") and step.guard), None)
    uses: dict[tuple[str, str], list[int]] = {}
    for rank in slice(1), slice(1, None):
        for index, own in names.items():
            for verb_and_name in own[rank]:
                uses.setdefault(verb_and_name, []).append(index)

    restored = {name for verb, name in uses if verb == "restore"}

    def is_certain(indexes: list[int]) -> bool:
        reached = [
            steps[at] for at in indexes if not (skip and skip.frame == steps[at].frame and skip.place < steps[at].place)
        ]
        ways = {
            (step.guard.statement, step.guard.keyword)
            for step in reached
            if step.guard and step.guard.subject and not step.guard.is_partial
        }
        return any(not step.guard for step in reached) or any(
            (choice, "if") in ways for choice, way in ways if way == "else"
        )

    return [
        (f"{verb}s" if is_certain(at) else f"may {verb}", name + " for a while" * (name in restored), min(at))
        for (verb, name), at in uses.items()
        if verb != "restore"
    ]


def _checks(syntax: Syntax, steps: list[Step], weights: list[int], width: int) -> list[str]:
    """For a test."""
    if MAIN_ASSERTION not in weights:
        return []
    count, main = sum(step.act is Act.ASSERTION for step in steps), steps[weights.index(MAIN_ASSERTION)]
    lead = f"{count} checks such as " * (count > 1) + ("fails if " if main.verb == "fail" else verb_of(syntax, main))
    example = syntax.quoter.quotation(*telling_span(main)).without_noise()
    is_told = example and (not main.verb or main.verb == "expect" or (main.guard and main.guard.keyword == "if"))
    return [lead + example.abridged(width + _SHORTEST_EXAMPLE - len(lead)) if is_told else counted(count, "check")]


def _clauses(offers: list[_Offer], room: int, is_partial: bool) -> list[str]:
    """Takes names in the order offered while they fit, and tells them in the order of the code."""
    places: dict[str, dict[str, int]] = {}
    cut = set()
    room += len(SEPARATOR) - len(_MORE)
    for verb, name, place in offers:
        cost = len(name) + (len(", ") if verb in places else len(f"{SEPARATOR}{verb} "))
        if cost <= room:
            room -= cost
            places.setdefault(verb, {})[name] = place
        else:
            cut.add(verb)
    verbs = sorted(places, key=lambda verb: min(places[verb].values()))
    marked = next((verb for verb in verbs if verb in cut), verbs[-1] if verbs and (cut or is_partial) else None)
    return [
        f"{verb} {', '.join(sorted(places[verb], key=places[verb].__getitem__))}{_MORE * (verb == marked)}"
        for verb in verbs
    ]


def _names(syntax: Syntax, body: Body, step: Step) -> list[tuple[str, str]]:
    code = syntax.parsed.code
    if step.verb in ("define", "restore"):
        return [(step.verb, syntax.quoter.quote(step.start, step.end))]
    if step.start == step.end or step.verb in ("ignore", "throw"):
        return []
    names = []
    shares_scope = body.kind == Kind.STATEMENTS or (syntax.language.is_indented and not body.is_function)
    is_seen_outside = shares_scope and step.act in (Act.VALUE, Act.SETTING) and step.variable
    if (step.act in (Act.CHANGE, Act.STORE) or is_seen_outside) and (
        target := _TARGET.match(code, step.start, step.end)
    ):
        names.append(("set", target[1] if len(target[1]) <= _LONGEST_NAME else target[1].rpartition(b".")[2]))
    assigning = _ASSIGNING.match(code, step.start, step.end)
    is_for_effect = not assigning and step.act not in (Act.RESULT, Act.VALUE)
    value_start = assigning.end() if assigning else step.start
    if call := main_call(code, value_start, step.end, syntax.language.routine_names, is_for_effect):
        names.append(("create", call[4:]) if call.startswith(b"new ") else ("call", call))
    if step.variable and not names and (step.act is Act.SETTING or _is_update(code, step)):
        names.append(("change", step.variable))
    return [(verb, name.decode(errors="replace")) for verb, name in names]


def _is_update(code: bytes, step: Step) -> bool:
    """Whether a variable's new value is made from its old one."""
    return (
        bool(_UPDATES.search(code, step.start, step.end)) or code.count(step.variable + b".", step.start, step.end) > 0
    )


def _conditions(syntax: Syntax, steps: list[Step]) -> list[_Offer]:
    """Where a body only decides, what it looks at is what there is to tell. Calls say most."""
    code = syntax.parsed.code
    subjects = dict.fromkeys(step.guard.subject for step in steps if step.guard and step.guard.keyword == "if")
    spans = sorted(
        filter(None, subjects),
        key=lambda span: not has_telling_call(code, span[0], span[1], syntax.language.routine_names),
    )
    return [
        ("tests", syntax.quoter.quotation(*span).without_noise().abridged(_LONGEST_CONDITION), span[0])
        for span in spans[:_MOST_VALUES]
    ]


def _size(steps: list[Step]) -> str:
    cases = len({step.guard for step in steps if step.guard and step.guard.keyword == "case"})
    if cases > 1 and sum(not step.guard for step in steps) <= 1:
        return f"{cases} cases: "
    return f"{len(steps)} steps: " if len(steps) > _MOST_VALUES else ""
