"""Words a body's facts as one line, such as `for entries: zip.read, copy · may throw ZipException`."""

from autofold.captions.exits import exit_phrases
from autofold.syntax.body import Body
from autofold.syntax.facts import Effect, Facts, Frame, Use
from autofold.syntax.file import Syntax
from autofold.text.wording import SEPARATOR, counted, shorten

# What the code changes counts for more than how rare its words are, which adds at most about 12.
_WEIGHTS = {Use.STATE: 44, Use.STEP: 40, Use.SETTING: 29, Use.RESULT: 28, Use.OPERAND: 10, Use.CHECK: 0}
_FRAME_WEIGHTS = {"for": 3, "while": 3, "if": -4, "else": -4, "switch": 0, "catch": -20}
_MOST_EFFECTS = 8
_LONGEST_SUBJECT = 30
_LONGEST_ASSIGNMENT = 42
_SHORTEST_FACT = 6
_MOST_STORED_NAMES = 3


def word_facts(syntax: Syntax, facts: Facts, body: Body, salience: bytes, width: int) -> str:
    """Takes the facts in order of interest while they fit, and tells them in the order of the code."""
    line = _Line(syntax, width)
    effects = _by_interest(facts, salience)
    pressing, minor = exit_phrases(syntax, facts, body, effects, width)
    for place, forms in pressing:
        line.add("", place, *forms)
    if facts.assertions or facts.expected:
        line.add("", body.end, *_expectations(syntax, facts, width * 3 // 5 if effects else width))
    if facts.builds_text:
        line.add("builds", body.start, "a string")
    if facts.stored:
        names = [", ".join(facts.stored)] if len(facts.stored) <= _MOST_STORED_NAMES else []
        line.add("stores", body.start, *names, counted(len(facts.stored), "argument"))
    for effect in effects[:2]:
        line.add_effect(effect)
    for place, forms in minor:
        line.add("", place, *forms)
    for effect in effects[2:]:
        line.add_effect(effect)
    line.add_bare_frames([frame for frame in facts.frames if frame.subject != facts.expected])
    line.elaborate()
    return line.text()


def _by_interest(facts: Facts, salience: bytes) -> list[Effect]:
    weighed = [
        (
            _WEIGHTS[effect.use]
            + max(salience[effect.name[0] : effect.name[1]], default=0) // 3
            + (_FRAME_WEIGHTS[effect.frame.keyword] if effect.frame else 0),
            # Among equals, the later is more likely what the earlier prepared for.
            effect.start,
            number,
        )
        for number, effect in enumerate(facts.effects)
    ]
    best: dict[str, Effect] = {}
    for _, _, number in sorted(weighed, reverse=True):
        effect = facts.effects[number]
        first = best.setdefault(effect.label, effect)
        # What happens in several ways cannot be told by one of them.
        if first is not effect:
            is_alike = first.frame == effect.frame
            best[effect.label] = first._replace(end=first.start, frame=first.frame if is_alike else None)
    return list(best.values())[:_MOST_EFFECTS]


def _expectations(syntax: Syntax, facts: Facts, width: int) -> list[str]:
    if facts.expected:
        return [f"expects {syntax.quoter.quote(*facts.expected)}"]
    others = f" and {len(facts.assertions) - 1} more" if len(facts.assertions) > 1 else ""
    room = width - len(others)
    quoted = syntax.quoter.abridge(*min(facts.assertions), room).removeprefix("self.")
    return [shorten(quoted, room) + others, counted(len(facts.assertions), "assertion")]


class _Line:
    """Clauses such as `calls a, b`, gathered while there is room."""

    def __init__(self, syntax: Syntax, width: int) -> None:
        self._quoter = syntax.quoter
        self._room = width + len(SEPARATOR)
        self._clauses: dict[tuple[str, int], dict[int, str]] = {}
        """By opening, and by the statement or phrase that it belongs to. Each has its items by their places."""
        self._briefly_told: list[tuple[Effect, dict[int, str]]] = []
        self._said = ""

    def add(self, opening: str, place: int, *forms: str, owner: int = 0) -> dict[int, str] | None:
        """Adds the first form that fits, and returns its clause."""
        key = (opening, owner if opening else place)
        glue = len(", ") if key in self._clauses else len(SEPARATOR) + len(opening) + bool(opening)
        for form in forms:
            if glue + len(form) <= self._room:
                self._room -= glue + len(form)
                self._said += f" {form}"
                clause = self._clauses.setdefault(key, {})
                clause[place] = f"{clause[place]}, {form}" if place in clause else form
                return clause
        return None

    def add_effect(self, effect: Effect) -> None:
        if self._room < _SHORTEST_FACT or f"{effect.label}(" in self._said or f"{effect.label}{{" in self._said:
            return
        forms = [" ".join(effect.label.split())]
        if effect.verb == "sets" and effect.end - effect.start <= 2 * _LONGEST_ASSIGNMENT:
            # An assignment in full also tells of the call on its right.
            whole = self._quoter.quote(effect.start, effect.end)
            forms[:0] = [whole] if "(" in whole and len(whole) <= _LONGEST_ASSIGNMENT else []
        verb = effect.verb.replace("_", " ")
        if frame := effect.frame:
            opening = self._opening(frame)
            forms = forms if verb == "calls" else [form if "=" in form else f"{verb} {form}" for form in forms]
            is_new = f"{effect.label}(" not in opening
            clause = self.add(opening, effect.start, *forms, owner=frame.statement) if is_new else None
        else:
            clause = self.add(verb, effect.start, *forms)
        if clause and clause[effect.start] == forms[-1] and effect.start < effect.end:
            self._briefly_told.append((effect, clause))

    def add_bare_frames(self, frames: list[Frame]) -> None:
        """With nothing to tell under it, only what is looped over or switched on is of interest."""
        told = {owner for _, owner in self._clauses}
        for frame in frames:
            if frame.subject and frame.statement not in told and frame.keyword not in ("if", "else"):
                opening = self._opening(frame).removesuffix(":")
                opening = opening.replace("on ", "catches ", 1) if frame.keyword == "catch" else opening
                self.add("", frame.statement, f"loops {opening}" if frame.keyword in ("for", "while") else opening)

    def elaborate(self) -> None:
        """Spends the room that is left on arguments and values."""
        for effect, clause in self._briefly_told:
            if effect.end - effect.start > 2 * (self._room + len(effect.label)):
                continue
            brief, whole = clause[effect.start], self._quoter.quote(effect.start, effect.end)
            whole = whole if effect.verb == "sets" else brief.removesuffix(effect.label) + whole
            repeats = any(effect.start < other.start < effect.end for other, _ in self._briefly_told)
            if not repeats and not whole.endswith(f"{brief}()") and len(whole) - len(brief) <= self._room:
                self._room -= len(whole) - len(brief)
                clause[effect.start] = whole

    def text(self) -> str:
        told, branches = [], set()
        for (opening, owner), items in sorted(self._clauses.items(), key=lambda clause: min(clause[1])):
            if opening.startswith("unless ") and owner in branches:
                opening = "else:"
            branches.add(owner)
            told.append(f"{opening} {', '.join([items[place] for place in sorted(items)])}".lstrip())
        return SEPARATOR.join(told)

    def _opening(self, frame: Frame) -> str:
        subject = shorten(self._quoter.quote(*frame.subject), _LONGEST_SUBJECT) if frame.subject else ""
        subject = subject.removeprefix("this.").removeprefix("self.")
        if frame.keyword in ("for", "while"):
            return "in a loop:" if subject.lower() in ("", ";", "true") else f"{frame.keyword} {subject}:"
        if frame.keyword == "switch":
            return f"switch on {subject}:" if subject else "by case:"
        if frame.keyword == "catch":
            return f"on {subject or 'error'}:"
        return f"{'if' if frame.keyword == 'if' else 'unless'} {subject}:"
