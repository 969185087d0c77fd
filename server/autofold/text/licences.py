"""Tells a legal notice from prose, and names its licence."""

import re

from autofold.text.patterns import deferred

_NOTICE = deferred(r"copyright|licen[sc]ed (?:to|under)|SPDX-|@license|(?:\(c\)|©) *\d|all rights reserved", re.I)
_NOTICE_OPENING = 150
_SPDX = deferred(r"SPDX-License-Identifier:[ \t]*+([\w.+()-]++(?>(?: (?:OR|AND|WITH) [\w.+()-]++)*))")
# A phrase that each licence's notice holds, in lower case. The LGPL's notice may also name the GPL.
_PHRASES = {
    "apache license": "Apache License",
    "apache software license": "Apache Software License",
    "lesser general public": "GNU LGPL",
    "library general public": "GNU LGPL",
    "affero general public": "GNU AGPL",
    "gnu general public": "GNU GPL",
    "eclipse public license": "Eclipse Public License",
    "eclipse distribution license": "Eclipse Distribution License",
    "mozilla public license": "Mozilla Public License",
    "common development and distribution": "CDDL",
    "permission is hereby granted, free of charge": "MIT License",
    "mit license": "MIT License",
    "redistribution and use in source and binary forms": "BSD-style licence",
    "bsd license": "BSD-style licence",
    "bsd-style": "BSD-style licence",
    "public domain": "Public domain",
}
_VERSION = deferred(r",? \(?(?:version|v\.?) ?(\d\.\d)")
_MARGINS = str.maketrans("*/", "  ")
_LONGEST_READ = 1500


def is_legal_notice(text: str) -> bool:
    """Judges by the opening, since prose may come to speak of copyright further on."""
    return bool(_NOTICE.search(text, 0, _NOTICE_OPENING) or licence_name(text[:_NOTICE_OPENING]))


def licence_name(header: str) -> str:
    """Empty if it names none that we know. A header that offers several gets them all."""
    header = header[:_LONGEST_READ]
    if spdx := _SPDX.search(header):
        return spdx[1]
    text = " " + " ".join(header.lower().translate(_MARGINS).split())
    names: dict[str, str] = {}
    for phrase, name in _PHRASES.items():
        if (place := text.find(" " + phrase)) >= 0 and not (name == "GNU GPL" and names.keys() & {"GNU LGPL"}):
            version = _VERSION.match(text, place + 1 + len(phrase))
            names.setdefault(name, f"{name} {version[1]}" if version else name)
    return ", ".join(names.values())
