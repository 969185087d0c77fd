"""The words for a step's verb, its value and its loop."""

from autofold.syntax.body import Body
from autofold.syntax.file import Syntax
from autofold.syntax.idioms import is_new_error
from autofold.syntax.quotation import Quotation
from autofold.syntax.step_reader import components
from autofold.syntax.steps import Act, Frame, Step

_LONGEST_SUBJECT = 24
_OPENING = 44
_KEYWORDS = ("break", "continue", "goto")


def verb_of(syntax: Syntax, step: Step) -> str:
    """With a space after it, unless it is empty."""
    if not step.verb or step.verb in _KEYWORDS:
        return step.verb and f"{step.verb} "
    if step.verb == "return" and step.frame and step.frame.keyword == "callback":
        return "gives "
    return f"{syntax.language.throw_verb if step.verb == 'throw' else step.verb}s "


def value_of(syntax: Syntax, body: Body, step: Step, is_brief: bool) -> Quotation:
    """The code that follows its verb. In brief, what is thrown is only named."""
    code, start, end = syntax.parsed.code, step.start, step.end
    if step.verb == "return" and (step.act is Act.ROUTINE or (is_brief and is_new_error(code, start, end))):
        return Quotation.of_prose("an error")
    if step.verb == "ignore" and start == end:
        return Quotation.of_prose("errors")
    is_markup = code[start : min(end, start + _OPENING)].lstrip(b"( \t\n").startswith(b"<")
    if is_markup and (parts := components(syntax.parsed, body, start, end)):
        return Quotation.of_prose(f"markup with {', '.join(parts)}")
    if step.verb == "throw":
        start += len("new ") * code.startswith(b"new ", start)
        end = arguments if is_brief and (arguments := code.find(b"(", start, end)) > start else end
    return syntax.quoter.quotation(start, end).without_noise()


def header(syntax: Syntax, loop: Frame) -> str:
    subject = syntax.quoter.quotation(*loop.subject or (0, 0)).without_noise().abridged(_LONGEST_SUBJECT)
    is_counter = loop.keyword == "for" and not subject[1:2].isalnum() and "." not in subject and "(" not in subject
    return "in a loop: " if is_counter or subject.lower() in ("", "true", "…") else f"{loop.keyword} {subject}: "
