"""Checks the relations in a sentence against the method's signature.

Most false sentences name the right things in the wrong relation, as in "prints the imports from the given writer".
So only the kinds of relation that a signature can confirm are accepted.
A condition, as in "returns true if", is not one.
"""

import re
from collections.abc import Sequence

from autofold.descriptions.phrases import Phrase, find_phrases, named_in
from autofold.text.method import Method
from autofold.text.words import subwords

_LOOKS_UP = {"get", "return", "retrieve", "find", "create", "build", "instantiate", "open", "load", "compute"}
_CONVERTS = {"convert", "return", "parse", "encode", "decode", "format", "resolve"}
_CHANGES_A_COLLECTION = {"add": "to", "append": "to", "insert": "into", "remove": "from", "unregister": "from"}
_MOVES_DATA = {
    **dict.fromkeys(("write", "print", "append", "encode", "save", "dump", "send"), "to"),
    **dict.fromkeys(("read", "load", "parse", "decode"), "from"),
}
_CHANNELS = {"stream", "writer", "reader", "file", "buffer", "source", "string", "input", "output", "channel"}
_COLLECTIONS = {"list", "set", "map", "array", "collection", "enumeration"}
_MANY = re.compile(r"(?:List|Set|Collection)\b|.*\[\]")
# A parameter like this is what the work is done with, seldom what it is done to.
_TOOL = re.compile(r"\w+[eo]r|context|session|factory|connection")


def relates_soundly(words: Sequence[str], method: Method) -> bool:
    """True if the sentence states a relation, and the signature bears out each one."""
    phrases, parameters = find_phrases(words), _parameters(method)
    return (
        # Of two parameters, the model too often takes one for the other.
        len(parameters) <= 1
        and any(phrase.link for phrase in phrases)
        and all(_is_sound(phrase, words, method) for phrase in phrases)
        and all(_is_accounted_for(parameter, phrases, method) for parameter in parameters)
    )


def _is_sound(phrase: Phrase, words: Sequence[str], method: Method) -> bool:
    verb = words[0]
    is_parameter = phrase.stems in named_in(method.parameters)
    is_owner = phrase.stems in named_in(method.class_name)
    is_tool = is_parameter and bool(_TOOL.fullmatch(phrase.head))
    is_result = phrase.stems in named_in(method.return_type)
    is_plural = phrase.head.endswith("s") or phrase.head in _COLLECTIONS
    is_in_number = is_plural or not _MANY.match(method.return_type)
    match phrase.link:
        # A `ValueType value` is a value, not a type.
        case _ if is_parameter and phrase.head == "type" and not re.search(r"[tT]ype\s*\)", method.parameters):
            return False
        case "" if verb in _LOOKS_UP or verb == "read":
            is_named = phrase.stems in named_in(method.name) or phrase.head in _COLLECTIONS
            return (is_result or is_named or (is_owner and method.return_type == "void")) and is_in_number
        case "":
            return not is_tool or verb in _CHANGES_A_COLLECTION
        case "of" if words[words.index("of") - 1] in _COLLECTIONS:
            return is_plural and (verb in _LOOKS_UP or verb in _CONVERTS or verb in _CHANGES_A_COLLECTION)
        case "of":
            return verb in ("get", "return", "compute") and is_owner and not is_parameter
        case "for":
            return verb in _LOOKS_UP and method.return_type != "void" and is_parameter and not is_tool
        case "at":
            return phrase.head in ("index", "position", "offset")
        case link if _CHANGES_A_COLLECTION.get(verb) == link:
            # A class whose name is one word, like `Not` or `Touch`, seldom reads as a place.
            is_place = phrase.head in _COLLECTIONS or len(subwords(method.class_name)) > 1
            return is_owner and is_place and not is_parameter and link not in subwords(method.name)
        case link if _MOVES_DATA.get(verb) == link and phrase.head in _CHANNELS:
            return is_parameter or is_owner
        case "to" | "into" | "as":
            return verb in _CONVERTS and is_result and is_in_number and method.name != "to"
    return False


def _is_accounted_for(parameter: str, phrases: list[Phrase], method: Method) -> bool:
    """One that is left out is too often the one that matters. Flags, results and unused ones are taken for inputs."""
    *modifiers, name = re.findall(r"\w+", parameter)
    return (
        any(phrase.stems in named_in(parameter) for phrase in phrases)
        and "boolean" not in modifiers
        and bool(re.search(rf"\b{name}\b", method.body))
        and not re.search(rf"\b{name}\.(?:add|put)", method.body)
    )


def _parameters(method: Method) -> list[str]:
    parts = re.sub(r"<[^<>]*>", "", method.parameters).split(",")
    return [part for part in parts if re.search(r"\w", part)]
