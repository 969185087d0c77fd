"""Words the ways in which a body is left, so that one of several never reads as the only one."""

from autofold.captions.choices import holds_in_every_way
from autofold.captions.phrases import value_of, verb_of
from autofold.syntax.body import Body
from autofold.syntax.file import Syntax
from autofold.syntax.steps import Act, Step
from autofold.text.wording import counted

_MOST_VALUES = 5
_SHORTEST_VALUE = 14


def exit_phrases(syntax: Syntax, body: Body, steps: list[Step], width: int) -> list[str]:
    """One phrase for each way of leaving, with all its values or with none. The one that is certain comes last."""
    by_verb: dict[str, list[Step]] = {}
    for step in steps:
        if step.act is Act.EXIT or (step.act is Act.ROUTINE and step.verb == "return"):
            by_verb.setdefault(step.verb, []).append(step)
    ends_in_every_branch = _ends_in_every_branch(steps)
    ends_with_exit = bool(steps) and steps[-1].act is Act.EXIT
    phrases = []
    for verb, exits in sorted(by_verb.items(), key=lambda entry: entry[1][-1].place):
        is_certain = ends_in_every_branch or (exits[-1].guard is None and exits[-1].frame is None)
        if body.is_function and verb == "return":
            results = [step for step in exits if syntax.parsed.code[step.start : step.end] not in (b"", b"nil")]
            if not results:
                is_early = any(step.guard for step in exits)
                phrases += ["may return an error" if exits[0].act is Act.ROUTINE else "may return early"] * is_early
                continue
            valued = [step for step in exits if step.start < step.end or step.act is Act.ROUTINE]
            is_certain, exits = (
                len(valued) == len(exits) and (is_certain or (len(exits) > 1 and ends_with_exit)),
                valued,
            )
        does = verb_of(syntax, exits[-1]).rstrip()
        does = does if is_certain else f"may {syntax.language.throw_verb if verb == 'throw' else verb}"
        room = width // len(by_verb) - len(does) + _SHORTEST_VALUE // 2
        is_early = body.is_function and verb == "return" and is_certain and exits[-1].guard is None and len(exits) > 1
        values = _values(syntax, body, exits, room)
        phrases.append(f"{does} {values}".rstrip() + ", maybe early" * (is_early and " or " not in values))
    return [" or ".join(phrases)] if ends_in_every_branch else phrases


def _ends_in_every_branch(steps: list[Step]) -> bool:
    """Whether the body ends with a choice that leaves no other way, and each of whose ways leaves."""
    guard = steps[-1].guard if steps and steps[-1].act is Act.EXIT and not steps[-1].frame else None
    if guard and guard.keyword == "catch":
        return any(step.act is Act.EXIT and not step.guard and not step.frame for step in steps)
    return guard is not None and holds_in_every_way(steps, guard, lambda way: steps[way[-1]].act is Act.EXIT)


def _values(syntax: Syntax, body: Body, exits: list[Step], room: int) -> str:
    """All of them, or else one of the last, which are usually the main ones, and a count."""
    data = syntax.source.data
    distinct = list({(step.act, data[step.start : step.end]): step for step in exits}.values())
    bare = "what it caught" if exits[0].verb == "throw" else "nothing"
    quotations = [value_of(syntax, body, step, is_brief=True) for step in distinct[-_MOST_VALUES:]]
    for share in (room, max(room // len(quotations), _SHORTEST_VALUE)) if len(distinct) <= _MOST_VALUES else ():
        values = [quotation.abridged(share) or bare * (len(distinct) > 1) for quotation in quotations]
        is_each_told = "…" not in values and len(set(values)) == len(set(map(str, quotations)))
        if len(text := " or ".join(dict.fromkeys(values))) <= room and is_each_told:
            return text
    others = f" or {counted(len(distinct) - 1, 'other')}" * (len(distinct) > 1)
    example = max(quotations[-2:], key=len).abridged(room - len(others) // 2)
    return example + others if example.strip("…") else ""
