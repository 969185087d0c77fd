import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autofold.languages.java import JAVA
from autofold.syntax.file import Syntax
from autofold.text.regions import KIND_NAMES
from autofold.text.source import Source
from autofold.text.words import Words, keys_of


def spelled(words):
    return words.spellings(words.word)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("FooBarBaz foo_bar MAX_VALUE", "foo bar baz foo bar max value"),
        ("parseXMLFile utf8Bytes", "parse xml file utf bytes"),
        ("größeDesFeldes “quoted” 变量", "größe des feldes quoted 变量"),
    ],
)
def test_words_split_on_case_and_punctuation(text, expected):
    assert spelled(Words.split(text.encode())) == expected.split()


@given(st.text("abAB_ 1", max_size=16))
def test_splitting_agrees_with_a_regular_expression(text):
    expected = [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", text)]
    words = Words.split(text.encode())
    assert spelled(words) == expected
    assert words.keys[words.word].tolist() == keys_of(expected).tolist()


def test_tokens_are_identifiers_and_comments_in_their_innermost_region():
    code = """class Box {
      /** Returns the
       * new size. */
      public int newSize() {
        if (isEmpty) {
          return 0xFF + 10L + count("not a token");
        }
        throw failure;
      }
    }"""
    file = Syntax(Source.from_text(code), JAVA)
    words, by_kind = file.tokens.words, {}
    for word, region in zip(spelled(words), file.regions.innermost_at(words.start), strict=True):
        by_kind.setdefault(KIND_NAMES[file.regions.kind[region]] if region >= 0 else None, []).append(word)
    assert by_kind == {
        None: ["box"],
        "doc": ["returns", "the", "new", "size"],
        "type": ["new", "size"],
        "method": ["is", "empty", "failure"],
        "if": ["count"],
    }
