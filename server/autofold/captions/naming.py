"""Names what a body's steps call, set or test, for a caption that has no room to quote them."""

from collections import Counter

from autofold.captions.choices import holds_in_every_way
from autofold.captions.phrases import value_of
from autofold.syntax.body import Body
from autofold.syntax.file import Syntax
from autofold.syntax.idioms import has_telling_call, main_call
from autofold.syntax.steps import Act, Step
from autofold.text.patterns import deferred
from autofold.text.regions import Kind

Offer = tuple[str, str, int]
"""A verb, a name, and a place that orders what is told."""
Names = dict[int, list[tuple[str, str]]]
"""Each step's verbs and names, by its index."""

_TARGET = deferred(rb"(?:this\.|self\.|\+\+|--|\*)?((?:this|self)\[\w++\]|[\w$.#]++)(?!\()")
_ASSIGNING = deferred(rb"(?>(?:[^(=\[]++|\[[^\]]*+\])*)= ")
_DELETED = deferred(rb"del(?:ete)? (?:this\.|self\.)?([\w$.]++)(\[)?")
_WORD = deferred(rb"(?<!\.)[\w$]++")
_UPDATES = deferred(rb"[-+*/|&^]=|\+\+|--")
_MOST_VALUES = 5
_LONGEST_NAME = 28
_LONGEST_CONDITION = 44


def offers_of(steps: list[Step], names: Names) -> list[Offer]:
    """Every step's first name comes before any second one.

    A name gets `may` unless one of its steps always runs, or it is in every way of a choice.
    """
    skip = next((step for step in steps if step.verb == "continue" and step.guard), None)
    uses: dict[tuple[str, str], list[int]] = {}
    for rank in slice(1), slice(1, None):
        for index, own in names.items():
            for verb_and_name in own[rank]:
                uses.setdefault(verb_and_name, []).append(index)

    # A callback runs only if the step that takes it does, and later if that step returns it.
    guarded = {step.place for step in steps if step.guard or step.act is Act.EXIT}
    restored = {name for verb, name in uses if verb == "restore"}

    def is_certain(indexes: list[int]) -> bool:
        reached = [
            steps[at] for at in indexes if not (skip and skip.frame == steps[at].frame and skip.place < steps[at].place)
        ]
        choices = {step.guard.statement: step.guard for step in reached if step.guard} if len(reached) > 1 else {}
        always_run = (not step.guard and not (step.frame and step.frame.statement in guarded) for step in reached)
        return any(always_run) or any(
            holds_in_every_way(steps, choice, lambda way: any(steps[at] in reached for at in way))
            for choice in choices.values()
        )

    return [
        (f"{verb}s" if is_certain(at) else f"may {verb}", name + " for a while" * (name in restored), min(at))
        for (verb, name), at in uses.items()
        if verb != "restore"
    ]


def spelled_out(
    syntax: Syntax, body: Body, steps: list[Step], names: Names, offers: list[Offer], spare: int
) -> list[Offer]:
    """Uses spare room to give names their arguments or values, if each stands for one short step."""
    uses = Counter(name for own in names.values() for _, name in own)
    spelled = []
    for verb, name, index in offers:
        step, text = steps[index], name
        is_only_use = uses[name] == len(names[index]) == 1 and "change" not in verb
        # In a list, an assignment's value would seem to be that of the names before it too.
        is_ambiguous = "set" in verb and sum(verb == other for other, _, _ in offers) > 1
        if is_only_use and not is_ambiguous and step.end - step.start <= len(f"this.{name};") + spare:
            text = str(value_of(syntax, body, step, is_brief=False))
        is_better = text.startswith(name) and not text.endswith("()") and len(text) - len(name) <= spare
        spare -= is_better * (len(text) - len(name))
        spelled.append((verb, text if is_better else name, index))
    return spelled


def names_of(syntax: Syntax, body: Body, step: Step) -> list[tuple[str, str]]:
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


def condition_offers(syntax: Syntax, steps: list[Step]) -> list[Offer]:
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
