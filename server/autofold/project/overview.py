"""A project on one screen: what it is about, the files to read first, and its main packages."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from autofold.overview.model import Entry, Overview, Section
from autofold.project.files import ProjectFile, root_package, shared_length
from autofold.project.model import Project
from autofold.project.roles import Role
from autofold.text.licences import is_legal_notice
from autofold.text.wording import counted, listed, shorten
from autofold.text.words import Words
from autofold.topics.inference import most_distinctive
from autofold.topics.model import TopicModel

FIRST_FILES = 15
ROOT_FOLDER = "."

_PACKAGES = 6
_WORDS = 10
_LONGEST_LINE = 130
_ROLE_NOUNS = {
    Role.TEST: "test",
    Role.EXAMPLE: "example",
    Role.TOOLING: "build or documentation script",
    Role.GENERATED: "generated file",
    Role.VENDORED: "vendored file",
}
_README_MARKUP = re.compile(r"!\[[^\[\]]*+\]|(?<=\])(?:\([^()]*+\)|\[[^\[\]]*+\])|<[^<>]*+>|[\[\]*`]")
_README_SENTENCE = re.compile(r"\s*+(\w[^|=#]{20,300}?)[.!](?:\s|$)")


def project_overview(
    project: Project, order: Sequence[int], model: TopicModel, purpose_of: Callable[[ProjectFile], str]
) -> Overview:
    """The first section holds the files to read first, and the second the packages."""
    main = [project.files[index] for index in order if project.is_main[index]]
    first = main[:FIRST_FILES]
    root = root_package([file.package_parts for file in first])
    documents = {file.package: file for file in project.files if file.profile.package_comment}
    sections = [
        Section(
            "Read first",
            [Entry(_short_path(file, root), shorten(purpose_of(file), _LONGEST_LINE), file.path) for file in first],
        ),
        Section("Main packages", _main_packages(main, documents)),
    ]
    root_document = next((file for file in documents.values() if file.package_parts == root), None)
    return Overview(
        title=project.name,
        purpose=_readme_sentence(project.readme) or (root_document.profile.package_comment if root_document else ""),
        words=_topic_words(project, main, model),
        sections=[section for section in sections if section.entries],
        footer=_census(project, main),
    )


def _short_path(file: ProjectFile, root: list[str]) -> str:
    """From the root package down, which is enough to find the file and to tell the project's parts apart."""
    parts = file.package_parts
    return "/".join([*parts[shared_length(parts, root) :], file.path.rpartition("/")[2]])


def _main_packages(main: Sequence[ProjectFile], documents: dict[str, ProjectFile]) -> list[Entry]:
    """A package counts for more the more files it has, and the earlier they come."""
    members, weights = defaultdict(list), defaultdict[str, float](float)
    for place, file in enumerate(main):
        if file.package or file.is_module:
            members[file.package].append(file)
            weights[file.package] += 1 / (place + 10)
    entries = []
    for package in sorted(weights, key=lambda package: -weights[package])[:_PACKAGES]:
        files, document = members[package], documents.get(package)
        names = ", ".join(file.title for file in files[:3])
        about = shorten(document.profile.package_comment, _LONGEST_LINE) if document else names
        entries.append(
            Entry(package or ROOT_FOLDER, f"{about} ({counted(len(files), 'file')})", (document or files[0]).path)
        )
    return entries


def _topic_words(project: Project, main: Sequence[ProjectFile], model: TopicModel) -> list[str]:
    """Only words that name types or modules are candidates, which keeps out authors, licences and the tests' jargon."""
    words = Words.split(
        " ".join(
            name for file in main for name in dict.fromkeys([file.profile.name, *file.profile.public_types])
        ).encode()
    )
    uses = np.bincount(words.word, words.end - words.start > 2, len(words.keys))
    weights = project.topic.probabilities_of(words.keys) * np.log1p(uses)
    return words.spellings(most_distinctive(weights, model.probabilities_of(words.keys), _WORDS))


def _readme_sentence(readme: str) -> str:
    """The first sentence that starts a paragraph near the top, past titles and badges."""
    for paragraph in re.split(r"\n\s*\n|\n[-=]{3,}\n|(?m:^#.*$)", readme[:5000])[:12]:
        if sentence := _README_SENTENCE.match(" ".join(_README_MARKUP.sub("", paragraph).split())):
            return "" if is_legal_notice(sentence[1]) else sentence[1]
    return ""


def _census(project: Project, main: Sequence[ProjectFile]) -> str:
    lines = sum(file.profile.line_count for file in project.files)
    packages = len({file.package for file in main})
    languages = Counter(file.language.name for file in project.files)
    files = f"{counted(len(project.files), 'file')} ({_shares(languages)})"
    census = f"{files}, {counted(lines, 'line')}, {counted(packages, 'package')}."
    counts = np.bincount(project.roles, minlength=len(Role))
    if aside := [counted(counts[role], noun) for role, noun in _ROLE_NOUNS.items() if counts[role]]:
        census += f" Not ranked: {', '.join(aside)}."
    if foreign := Counter(project.findings.foreign.values()):
        census += f" Skipped: {counted(foreign.total(), 'file')} in other languages ({_shares(foreign)})."
    if left_out := project.findings.left_out:
        census += f" {listed('Left out', left_out, _LONGEST_LINE)}."
    if failures := project.findings.failures:
        census += f" {counted(len(failures), 'file')} could not be read."
    return census


def _shares(languages: Counter[str]) -> str:
    if len(languages) == 1:
        return next(iter(languages))
    return ", ".join(f"{count:,} {name}" for name, count in languages.most_common())
