"""Reads comments as prose. Their delimiters say what to strip, and the usual markups are all understood."""

import html
import re
from collections.abc import Iterator
from itertools import takewhile

from autofold.text.patterns import deferred

_MARGIN = deferred(r"\n(?:(?<=^\n)/\*++[-!]?|[ \t]*+(?://++!?|/?\*++))")
_BOX_EDGE = deferred(r" (?:\*++|//++|#++)$", re.MULTILINE)
_DIRECTIVE = deferred(
    r"\n[ \t]*+(?:-\*- |go:\w|\+build |/(?:usr/)?bin/|<reference |eslint[- ]|@(?:no)?flow\b|@ts-|pylint:).*+"
)
_EPYTEXT = deferred(r"\b[BCILU]\{([^{}<]*+)(?:<[^{}]*>)?\}")
_HASH_MARGIN = deferred(r"\n[ \t]*+#++[:!]?")
_OPENING_QUOTES = deferred(r"""\w{0,2}+("{3}|'{3}|["'])""")
_CODE_SPAN = deferred(r"(?::[\w:]++(?=`))?(`{1,2}+)[~!]?([^`]{1,200}+)\1")
_BRACKETED_LINK = deferred(r"(?<![\w\]])\[([A-Za-z*][\w .#*()]{0,80}+)\](?:\([^()\s]*+\)|\[[^\[\]]*+\])?")
_RULE = deferred(r"[-=*_#~/+][-=*_#~/+]{3,}")
_BLOCK_TAG = deferred(
    r"\n[ \t]*+(?:@(?=\w)|:(?=(?:param|type|returns?|rtype|raises)\b)|(?=>>>|(?:Args|Returns|Raises|Yields):\n))"
)
_TAG_TYPE = deferred(r"\{[^{}]*+\} ?")
_DESCRIBING_TAG = deferred(r"@(?:file(?:overview)?|overview|description|desc|summary|classdesc)\b")
_INLINE_TAG = deferred(r"\{@(\w+)\s*+((?>(?:[^{}]|\{[^{}]*+\})*))\}")
_LINK = deferred(r"([^\s(]*+(?>(?:\([^)]*+\))?))\s*+(.*)", re.DOTALL)
_BLANK_LINE = deferred(r"\n[ \t]*\n")
_PARAGRAPH_END = deferred(r"\n[ \t]*\n|<(?:p|pre|ul|ol|dl|table|h\d|blockquote)\b[^<>]*+>|</(?:p|h\d)>", re.IGNORECASE)
_HTML_TAG = deferred(
    r"</?(?:a|b|br|cite|code|dd|div|dt|em|font|hr|i|img|li|samp|span|strong|sub|sup|tt|var)(?:\s[^<>]*+)?/?>"
    r"|</(?:pre|ul|ol|dl|table|blockquote)>|<!--.*?-->",
    re.IGNORECASE,
)
_NO_ABBREVIATION = r"(?<!\b[eE]\.g\.)(?<!\b[iI]\.e\.)(?<!\bvs\.)(?<!\bcf\.)(?<!\.\.)"
_SENTENCE_END = deferred(rf"[.!?]{_NO_ABBREVIATION}(?=\s|$)|。")
# Most doc comments open like this. Reading no further than their first sentence is several times faster.
_PLAIN_OPENING = deferred(
    rf"""/\*\*\s[\s*]*+(?>(?:<p>[\s*]*+)?)(?=[A-Za-z])
    ((?>(?: [^.!?。\n*<{{&=~`\[]++ | \.(?=\w) | \n[ \t]*+\*[ \t]++(?=[^\s@])
       | </?code> | \{{@(?:code|link)[ ][\w.\#]++\}} )+))
    (?: \.{_NO_ABBREVIATION}(?:\s|</p>) | \n[ \t]*+\*[ \t]*+[\n@/] )""",
    re.VERBOSE,
)
_PLAIN_MARKUP = deferred(r"</?code>|\{@\w+ #?|\}")
_TAG_OPENINGS = {
    "return": "Returns",
    "returns": "Returns",
    "deprecated": "Deprecated:",
    "see": "See",
    "throws": "Throws",
    "raises": "Raises",
    "author": "By",
}
_CODE_LINE = deferred(
    r"""(?: [\w)\]"+-]; | \)[ ]?\{ | ^[ \t/*\#]*+
            (?: \} | [\w.]++\(.*\) | [\w.]++[ ]:?=[ ]\S++(?:[ ]\S++)? | (?:if|for|def|while)[ ].*[)\]\d]: )
        )[ \t]*+$""",
    re.MULTILINE | re.VERBOSE,
)
_LONGEST_READ = 2000


def first_sentence(comment: str) -> str:
    """The first sentence of a comment or a run of line comments, without markup or full stop. May be empty."""
    if plain := _PLAIN_OPENING.match(comment, 0, _LONGEST_READ):
        return _plain_sentence(plain[1])
    return _up_to_full_stop(first_paragraph(comment))


def first_paragraph(comment: str) -> str:
    """The first paragraph that has words, on one line. Block tags such as `@param` are left out."""
    return next(_paragraphs(_sections(comment)[0]), "")


def prose_below_first_line(comment: str, whole_paragraph: bool) -> str:
    """The first sentence that starts there, or an ellipsis and the end of one that starts above it."""
    first_line = comment[: comment.find("\n")]
    opening = "" if first_line in ("/**", "/*") else _bare(first_line).strip()
    if not opening and not whole_paragraph and (plain := _PLAIN_OPENING.match(comment, 0, _LONGEST_READ)):
        return _plain_sentence(plain[1])
    description, *tags = _sections(comment)
    paragraphs = _paragraphs(description)
    text = next(paragraphs, "")
    if seen := opening if text.startswith(opening) else first_paragraph(first_line):
        text = _continuation(seen, text) or next(paragraphs, "")
    text = text or _first_tag(tags[opening.startswith("@") :])
    if not text and "{@inheritDoc}" in comment[len(first_line) : _LONGEST_READ]:
        return "inherited documentation"
    return text if whole_paragraph else _up_to_full_stop(text)


def is_code(comment: str) -> bool:
    """Whether a comment is code that was switched off."""
    text = comment[:_LONGEST_READ].removesuffix("*/").rstrip()
    return any(mark in text for mark in ";{(=") and 5 * len(_CODE_LINE.findall(text)) > 2 * text.count("\n")


def _plain_sentence(text: str) -> str:
    if "<" in text or "{" in text:
        text = _PLAIN_MARKUP.sub("", text).replace("#", ".")
    return " ".join(text.replace("*", "").split()).rstrip(" :")


def _continuation(seen: str, paragraph: str) -> str:
    """Compares words, since markup that spans two lines reads differently once it is whole."""
    words = paragraph.split()
    shared = sum(takewhile(bool, map(str.__eq__, seen.split(), words)))
    rest = " ".join(words[shared:])
    starts_afresh = not shared or words[shared - 1].endswith((".", "!", "?", ":")) or rest[:2].istitle()
    return f"…{rest}" if rest and not starts_afresh else rest


def _sections(comment: str) -> list[str]:
    """The description, then each block tag."""
    text = _bare(comment[:_LONGEST_READ])
    return _BLOCK_TAG.split(_DESCRIBING_TAG.sub("", text) if "@" in text else text)


def _bare(comment: str) -> str:
    """Without delimiters, frames and lines for tools, and with a line break before it."""
    if comment.startswith("/"):
        text = _MARGIN.sub("\n", "\n" + comment.removesuffix("*/").rstrip("*"))
    elif quotes := _OPENING_QUOTES.match(comment):
        text = "\n" + comment[quotes.end() :].removesuffix(quotes[1])
    else:
        text = _HASH_MARGIN.sub("\n", "\n" + comment) if comment.startswith("#") else "\n" + comment
    return _RULE.sub("", _DIRECTIVE.sub("\n", _BOX_EDGE.sub("", text)))


def _paragraphs(text: str) -> Iterator[str]:
    if "[" in text:
        text = _BRACKETED_LINK.sub(lambda link: link[1].replace("#", "."), text)
    if "{" in text:
        text = _EPYTEXT.sub(r"\1", text)
        text = _INLINE_TAG.sub(_inline_tag_text, text)
    if "`" in text:
        text = _CODE_SPAN.sub(lambda span: html.escape(span[2]), text)
    for paragraph in _PARAGRAPH_END.split(text) if "<" in text else _BLANK_LINE.split(text):
        if words := html.unescape(_HTML_TAG.sub("", paragraph)).split():
            yield " ".join(words)


def _up_to_full_stop(text: str) -> str:
    return _SENTENCE_END.split(text, maxsplit=1)[0].rstrip(" :")


def _first_tag(tags: list[str]) -> str:
    """For a comment that has nothing else. What a method returns says more than its parameters."""
    for tag in sorted(tags, key=lambda tag: not tag.lower().startswith(("deprecated", "return"))):
        name, _, text = _TAG_TYPE.sub("", next(_paragraphs(tag), ""), 1).partition(" ")
        name = name.lower().rstrip(":")
        if name == "param" and " " in text:
            parameter, _, meaning = text.partition(" ")
            return f"{parameter.rstrip(':')}: {meaning.removeprefix('- ')}"
        if text and name in _TAG_OPENINGS:
            opening = _TAG_OPENINGS[name]
            return text if text.lower().startswith(opening.lower()) else f"{opening} {text.lstrip('#')}"
    return ""


def _inline_tag_text(tag: re.Match[str]) -> str:
    name, content = tag.groups()
    if name in ("link", "linkplain", "value") and (link := _LINK.match(content)):
        content = link[2].strip() or link[1].lstrip("#").replace("#", ".")
    elif name == "return":
        return f"Returns {content}."
    # Escaped, so that `{@code <b>}` survives the removal of HTML.
    return html.escape(content)
