"""Sums a body up by name, such as `9 steps: calls read, copy, … · may set size · may throw ZipException`.

It is for a body that does too much to be quoted, where a few of its steps would pass for the whole.
"""

from collections import Counter

from autofold.captions.choices import holds_in_every_way
from autofold.captions.exits import exit_phrases
from autofold.captions.interest import MAIN_ASSERTION, NOTABLE, telling_span
from autofold.captions.phrases import header, value_of, verb_of
from autofold.syntax.body import Body
from autofold.syntax.file import Syntax
from autofold.syntax.idioms import has_telling_call, main_call
from autofold.syntax.steps import Act, Step
from autofold.text.patterns import deferred
from autofold.text.regions import Kind
from autofold.text.wording import SEPARATOR, counted

_Offer = tuple[str, str, int]
"""A verb, a name, and a place that orders what is told."""
_Names = dict[int, list[tuple[str, str]]]
"""Each step's verbs and names, by its index."""

_TARGET = deferred(rb"(?:this\.|self\.|\+\+|--|\*)?((?:this|self)\[\w++\]|[\w$.#]++)(?!\()")
_ASSIGNING = deferred(rb"(?>(?:[^(=\[]++|\[[^\]]*+\])*)= ")
_DELETED = deferred(rb"del(?:ete)? (?:this\.|self\.)?([\w$.]++)(\[)?")
_WORD = deferred(rb"(?<!\.)[\w$]++")
_UPDATES = deferred(rb"[-+*/|&^]=|\+\+|--")
_MOST_READ = 12
_MOST_VALUES = 5
_FEWEST_ALIKE = 3
_SHORTEST_ALONE = 6
_LONGEST_NAME = 28
_LONGEST_CONDITION = 44
_SHORTEST_EXAMPLE = 14
_MORE = ", …"


def sum_up(syntax: Syntax, body: Body, steps: list[Step], weights: list[int], width: int) -> str:
    notable = [index for index, weight in enumerate(weights) if weight >= NOTABLE]
    acts = [index for index in notable if steps[index].act not in (Act.EXIT, Act.ASSERTION)]
    # A test's main action needs room for its name.
    endings = _checks(syntax, steps, weights, width * 8 // 15 if acts else width * 4 // 5)
    endings += exit_phrases(syntax, body, steps, width * 9 // 20)
    loop = steps[acts[-1]].frame if acts else None
    outside = (steps[at] for at in notable if steps[at].frame != loop)
    if loop and loop.keyword != "callback" and all(step.variable or step.act is Act.EXIT for step in outside):
        opening, acts = header(syntax, loop), [index for index in acts if steps[index].frame == loop]
        endings = ["may stop early"] * any(steps[index].verb == "break" for index in acts) + endings
    else:
        opening = "" if MAIN_ASSERTION in weights else _size([steps[index] for index in notable])
    room = width - len(opening) - sum(len(phrase + SEPARATOR) for phrase in endings)

    chosen = sorted(acts, key=lambda index: -weights[index])[:_MOST_READ]
    names = {index: _names(syntax, body, steps[index]) for index in chosen}
    offers = _offers(steps, names)
    is_partial = len(acts) > _MOST_READ or not all(names.values())
    is_alike = len(offers) == 1 and len(acts) >= _FEWEST_ALIKE and all(names.values())
    if is_alike and room >= _LONGEST_CONDITION:
        # One name says little of several like steps, and an example says more.
        example = value_of(syntax, body, steps[acts[0]], is_brief=False)
        lead = f"{len(acts)} {'branches' if all(steps[index].guard for index in acts) else 'steps'} such as "
        return SEPARATOR.join([lead + example.abridged(room + len(opening) - len(lead)), *endings])
    if not offers and MAIN_ASSERTION not in weights:
        offers, opening = _conditions(syntax, steps), _size([steps[index] for index in notable])
    elif (spare := room - len(SEPARATOR.join(_clauses(offers, room, is_partial))) - 2 * len(_MORE)) >= _SHORTEST_ALONE:
        offers = _spelled_out(syntax, body, steps, names, offers, spare)
    clauses = _clauses(offers, room, is_partial) or [counted(len(acts), "step")] * bool(acts and not opening)
    return opening + SEPARATOR.join([*clauses, *endings])


def _offers(steps: list[Step], names: _Names) -> list[_Offer]:
    """Every step's first name comes before any second one.

    A name gets `may` unless one of its steps always runs, or it is in every way of a choice.
    """
    skip = next((step for step in steps if step.verb == "continue" and step.guard), None)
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
        choices = {step.guard.statement: step.guard for step in reached if step.guard} if len(reached) > 1 else {}
        return any(not step.guard for step in reached) or any(
            holds_in_every_way(steps, choice, lambda way: any(steps[at] in reached for at in way))
            for choice in choices.values()
        )

    return [
        (f"{verb}s" if is_certain(at) else f"may {verb}", name + " for a while" * (name in restored), min(at))
        for (verb, name), at in uses.items()
        if verb != "restore"
    ]


def _spelled_out(
    syntax: Syntax, body: Body, steps: list[Step], names: _Names, offers: list[_Offer], spare: int
) -> list[_Offer]:
    """Uses spare room to give names their arguments or values, if each stands for one short step."""
    uses = Counter(name for own in names.values() for _, name in own)
    spelled = []
    for verb, name, index in offers:
        step, text = steps[index], name
        is_only_use = uses[name] == len(names[index]) == 1 and "change" not in verb
        if is_only_use and step.end - step.start <= len(f"this.{name};") + spare:
            text = str(value_of(syntax, body, step, is_brief=False))
        is_better = text.startswith(name) and not text.endswith("()") and len(text) - len(name) <= spare
        spare -= is_better * (len(text) - len(name))
        spelled.append((verb, text if is_better else name, index))
    return spelled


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
    room = width + _SHORTEST_EXAMPLE - len(lead + condition)
    return [lead + example.abridged(room) + condition if is_told else counted(count, "check")]


def _clauses(offers: list[_Offer], room: int, is_partial: bool) -> list[str]:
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


def _names(syntax: Syntax, body: Body, step: Step) -> list[tuple[str, str]]:
    code = syntax.parsed.code
    if step.verb == "define":
        return [(step.verb, syntax.quoter.quote(step.start, step.end))]
    if deleted := _DELETED.match(code, step.start, step.end):
        return [("delete", f"{'from ' * bool(deleted[2])}{deleted[1].decode()}")]
    if step.start == step.end or step.verb in ("ignore", "throw"):
        return []
    names = []
    shares_scope = body.kind == Kind.STATEMENTS or (syntax.language.is_indented and not body.is_function)
    is_last = not code[step.end : min(body.end, step.end + _LONGEST_CONDITION)].strip(b"; \t\n")
    is_seen_outside = shares_scope and (step.act is not Act.RESULT or is_last) and step.variable
    if (step.act in (Act.CHANGE, Act.STORE) or is_seen_outside) and (
        target := _TARGET.match(code, step.start, step.end)
    ):
        is_added_to = bool(_UPDATES.match(code, target.end() + code.startswith(b" ", target.end())))
        name = target[1] if len(target[1]) <= _LONGEST_NAME else target[1].rpartition(b".")[2]
        names.append((step.verb if step.verb == "restore" else "change" if is_added_to else "set", name))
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
    statement = code[step.start : step.end]
    return bool(_UPDATES.search(statement)) or _WORD.findall(statement).count(step.variable) > 1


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
    guards = {step.guard for step in steps if step.guard}
    is_plain_switch = all(guard.keyword == "case" and not guard.is_partial for guard in guards)
    if is_plain_switch and len(guards) > 1 and sum(not step.guard for step in steps) <= 1:
        return f"{len(guards)} cases: "
    if any(step.frame and step.frame.keyword != "callback" for step in steps):
        return f"{counted(len(steps), 'step')}, with a loop: "
    return f"{len(steps)} steps: " if len(steps) > _MOST_VALUES else ""
