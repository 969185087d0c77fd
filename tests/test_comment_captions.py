"""What a collapsed comment says, in each language's markup."""

import pytest

from autofold.syntax.prose import first_sentence
from promises import read


@pytest.mark.parametrize(
    ("comment", "expected"),
    [
        ("/// Wraps the text in a `<p>` element for the [Page].", "Wraps the text in a <p> element for the Page"),
        ('"""Opens a :class:`~a.Socket` for ``host``. More."""', "Opens a a.Socket for host"),
        ('"""\n    Turns C{None} into a L{Deferred<a.b.Deferred>}.\n    """', "Turns None into a Deferred"),
        ('r"""Adds one\n\n    Args:\n        n: A number.\n    """', "Adds one"),
        ("/** @file Routes {@link Request} objects. */", "Routes Request objects"),
        ("// Get finds a [*Value], E.g. by key. More.", "Get finds a *Value, E.g. by key"),
        ("/*-------*\n * Fields *\n *-------*/", "Fields"),
        ("/*\n/*********\n/* Unit tests\n/*********\n */", "Unit tests"),
        ("#!/usr/bin/env python\n# -*- coding: utf-8 -*-\n# Tidies logs.", "Tidies logs"),
    ],
)
def test_the_first_sentence_has_no_markup(comment, expected):
    assert first_sentence(comment) == expected


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("python", '"""\nTidies logs. More.\n"""', "Tidies logs"),
        ("python", '"""Tidies logs.\n\nOld ones go first.\n"""', "Old ones go first"),
        ("python", '"""\n:returns: the size\n"""', "Returns the size"),
        ("python", "x = 1\n# y = f(x)\n# print(y)", "commented-out code"),
        ("python", "# Copyright Someone\n# SPDX-License-Identifier: MIT\nimport a", "MIT"),
        ("javascript", "/**\n * @param {string} name - who asks\n */\nfunction f(name) {}", "name: who asks"),
        ("javascript", "//! Locale settings.\n//! Turkmen months\nx();", "Turkmen months"),
        ("go", "// F waits until the queue\n// is empty.\nfunc F() {}", "…is empty"),
        ("go", "//go:build linux\n// +build linux\n\npackage a", ""),
    ],
)
def test_a_comment_adds_to_its_first_line(language, text, expected):
    assert read(text, language=language).caption(0) == expected
