"""The evidence that a file is central to its project. Each signal has one number for every file."""

import re
from collections import Counter

import numpy as np

from autofold.project.files import root_package, shared_length
from autofold.project.model import Project
from autofold.project.roles import Role
from autofold.text.arrays import Bools, Floats, Ints
from autofold.text.profile import Trait, Use
from autofold.text.words import Words, subwords

_CORE_SIZE = 25
_RARE = 1e-4
_CLAIM = re.compile(r"(?i)\b(?:main|central|core|primary|principal|fundamental|top.level|(?:entry|starting).?point)\b")
_AGENTS = ("Factory", "Builder", "Manager", "Engine", "Client", "Server")
_SUPPORTING_NAME = re.compile(r"^(?:Abstract|Base|Default|Internal)[A-Z]|(?:Impl|Base|Adapter|Support)$")
_UTILITY_NAME = re.compile(
    r"(?:Utils?|Utilities|Helpers?|Constants)$|(?:^|[_-])(?:utils?|helpers?|constants|compat|typing)$"
)
_INTERNAL_PACKAGE = re.compile(r"\b(?:internal|impl|utils?|helpers?|support)\b")


def signals(project: Project, peers: Bools) -> dict[str, Floats | Ints | Bools]:
    """They hold for the `peers`, which are the files that are to be compared with each other."""
    counts = {name: _relative(peers, count) for name, count in _counts(project).items()}
    # A first guess at the core, so that a file can gain from its place beside the others.
    renown = (counts["packages using"] + counts["mentions"] + counts["clients"]) * peers
    core = np.argsort(-renown, kind="stable")[: min(_CORE_SIZE, 1 + peers.sum() // 4)]
    return {**counts, **_beside_core(project, peers, core), **_own(project, peers)}


def reference_counts(project: Project) -> Floats:
    """How many files name each one in their code."""
    return _incoming(project, project.references.counts[:, Use.CODE] > 0)


def name_topicality(project: Project) -> Floats:
    """The mean log probability, in the project topic, of the words in each file's name."""
    names = [file.profile.name.encode() for file in project.files]
    words = Words.split(b" ".join(names))
    owner = np.cumsum([len(name) + 1 for name in names]).searchsorted(words.start, "right")
    logs = np.log1p(project.topic.probabilities_of(words.keys) / _RARE)[words.word]
    return np.asarray(np.bincount(owner, logs, len(names)) / np.bincount(owner, minlength=len(names)).clip(1))


def _counts(project: Project) -> dict[str, Floats | Ints]:
    references, profiles = project.references, [file.profile for file in project.files]
    counts, role = references.counts, project.roles[references.source]
    in_code, from_main = counts[:, Use.CODE] > 0, role == Role.MAIN
    introduces, in_readme = counts[:, Use.INTRODUCTION], Counter(re.findall(r"\w+", project.readme))
    depth = np.array([len(file.package_parts) for file in project.files])
    return {
        "packages using": _packages_of_sources(project, in_code),
        "clients": _incoming(project, in_code & ((role == Role.TEST) | (role == Role.EXAMPLE))),
        "examples": _incoming(project, in_code & (role == Role.EXAMPLE)),
        "mentions": _incoming(project, from_main * np.log1p(counts[:, Use.COMMENT])),
        "packages mentioning": _packages_of_sources(project, from_main & (counts[:, Use.COMMENT] > 0)),
        "introductions": _incoming(project, from_main & (introduces > 0)),
        "documents": _incoming(project, (role == Role.DOCUMENTATION) * np.log1p(introduces))
        + np.log1p([sum(in_readme[name] for name in profile.public_types) for profile in profiles]),
        "exported": _incoming(
            project, (counts[:, Use.EXPORT] > 0) * (role != Role.TEST) / (1 + depth[references.source])
        ),
        "size": np.array([file.profile.line_count * file.is_module for file in project.files]),
        "inner use": _incoming(project, from_main & in_code),
        "methods": np.array([profile.public_methods for profile in profiles]),
        "documentation": np.array([profile.introduction_words for profile in profiles]),
    }


def _beside_core(project: Project, peers: Bools, core: Ints) -> dict[str, Floats | Ints | Bools]:
    references, package = project.references, project.package_numbers
    counts, in_core = references.counts, np.isin(np.arange(len(project.files)), core)
    from_core, to_core = in_core[references.source], in_core[references.target]
    root = root_package([project.files[index].package_parts for index in core])
    packages = [file.package_parts for file in project.files]
    core_used = np.bincount(references.source, to_core & (counts[:, Use.CODE] > 0), len(project.files))
    return {
        "returned by core": _relative(peers, _incoming(project, from_core & (counts[:, Use.RESULT] > 0))),
        "uses core": _relative(peers, core_used),
        "base of core": _incoming(project, from_core & (counts[:, Use.SUPERTYPE] > 0)) > 0,
        "core package": np.log1p(np.bincount(package, in_core)[package]),
        "depth": np.clip([len(parts) - len(root) for parts in packages], 0, 3),
        "outside": np.array([shared_length(parts, root) < len(root) for parts in packages]),
    }


def _own(project: Project, peers: Bools) -> dict[str, Floats | Ints | Bools]:
    profiles = [file.profile for file in project.files]
    coverage = np.array([project.topic.probabilities_of(file.word_keys).sum() for file in project.files])
    usual = coverage[peers]

    def has(trait: Trait) -> Bools:
        return np.array([trait in profile.traits for profile in profiles])

    return {
        "topic coverage": (coverage - usual.mean()) / max(usual.std(), 0.05),
        "topical name": name_topicality(project),
        "agent": np.array([profile.name.endswith(_AGENTS) for profile in profiles]),
        "name length": np.array([min(5, sum(map(str.isalpha, subwords(profile.name)))) for profile in profiles]),
        "claim": np.array([bool(_CLAIM.search(profile.introduction)) for profile in profiles]),
        "interface": has(Trait.INTERFACE),
        "hidden": ~has(Trait.PUBLIC),
        "exception": has(Trait.EXCEPTION),
        "deprecated": has(Trait.DEPRECATED),
        "program": has(Trait.PROGRAM),
        "utility": np.array([bool(_UTILITY_NAME.search(profile.name)) for profile in profiles]),
        "supporting": np.array([bool(_SUPPORTING_NAME.search(profile.name)) for profile in profiles]),
        "internal": np.array([bool(_INTERNAL_PACKAGE.search(file.package)) for file in project.files]),
    }


def _incoming(project: Project, weights: Floats | Bools) -> Floats:
    return np.bincount(project.references.target, weights, len(project.files)).astype(float)


def _packages_of_sources(project: Project, chosen: Bools) -> Ints:
    """A module counts as a package, since many a project of modules has only one folder."""
    references, count = project.references, len(project.files)
    packages = np.where([file.is_module for file in project.files], count + np.arange(count), project.package_numbers)
    pairs = np.unique(packages[references.source[chosen]] * count + references.target[chosen])
    return np.bincount(pairs % count, minlength=count)


def _relative(peers: Bools, counts: Floats | Ints) -> Floats:
    """A logarithm of each count against the project's 15th highest, so that one weight suits projects of any size."""
    highest = np.sort(counts[peers])[::-1][:15]
    return np.asarray(np.log1p(4 * counts / max(float(highest[-1]), highest[0] / 20, 1)))
