import json
import re
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autofold.cli.progress import with_progress
from autofold.project.core_graph import core_edges
from autofold.project.door import ProjectIndex, read_summary
from autofold.system.sources import Folder
from autofold.text.profile import Use
from commands import autofold
from lsp_client import Client, ResponseError
from sample_project import CORE, write_library


@pytest.fixture
def library(tmp_path):
    return write_library(tmp_path / "library")


def summary_of(folder, files=None):
    for path, text in (files or {}).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)
    return with_progress("", read_summary(ProjectIndex(Folder(folder))))


def summary_json(folder, **options):
    output, messages = autofold("summarize", folder, "--format", "json", **options)
    return json.loads(output), messages


def simple_names(summary):
    return [file["name"].rpartition(".")[2] for file in summary["files"]]


def targets(project, path, use):
    references = project.references
    rows = zip(references.source, references.target, references.counts[:, use], strict=True)
    return {project.files[to].path for source, to, count in rows if count and project.files[source].path == path}


def test_the_core_comes_before_what_is_merely_used_most(library):
    summary, _ = summary_json(library)
    names = simple_names(summary)
    assert len(names) == 15
    assert set(names[:5]) == set(CORE)
    assert not {"Fixture", "Tour", "Wire", "Lending0Test"} & set(names)
    assert all(file["path"].startswith(f"{library}/src/main/") and file["text"] for file in summary["files"])


def test_markdown_says_what_the_project_is(library):
    output, _ = autofold("summarize", library)
    assert output.startswith("# library\n\nLends books to members\n\nTopic: ")
    assert {"book", "catalogue"} <= set(re.search("Topic: (.*)", output)[1].split(", "))
    assert "- `Catalogue.java` — Finds a Book by its title\n" in output
    assert "- `com.example.lending` — Lends books to members (7 files)\n" in output
    assert output.endswith("Not ranked: 13 tests, 1 example, 1 generated file.\n")


@pytest.mark.parametrize(
    "readme",
    [
        "# Lend\n[![Build](a.svg)](b)\n\nA **small** [library](c) for lending books. More.\n",
        "Lend\n====\nA small library for\nlending books.",
        '<p align="center"><img src="logo.png"></p>\n\nA small library for lending books.',
    ],
)
def test_the_readme_gives_the_purpose(library, readme):
    assert summary_of(library, {"README.md": readme}).overview.purpose == "A small library for lending books"


def test_names_resolve_as_the_compiler_resolves_them(tmp_path):
    declared = "a.Imported b.Imported b.Sibling c.Sibling c.Starred d.Qualified d.Static d.mxOdd d.Quoted d.FarAway"
    files = {
        f"{name.replace('.', '/')}.java": "package {}; public class {} {{}}".format(*name.split("."))
        for name in declared.split()
    }
    files["b/User.java"] = """package b;
        import a.Imported; import c.*; import d.mxOdd; import static d.Static.run;
        /** Quoted here. Unlike FarAway. */
        class User extends Starred<Sibling> { Imported.Inner i; d.Qualified q; mxOdd o; String s = "d.Quoted"; }"""
    project = summary_of(tmp_path, files).project
    used = {"a/Imported", "b/Sibling", "c/Starred", "d/Qualified", "d/Static", "d/mxOdd"}
    assert targets(project, "b/User.java", Use.CODE) == {f"{name}.java" for name in used}
    assert targets(project, "b/User.java", Use.SUPERTYPE) == {"c/Starred.java"}
    assert targets(project, "b/User.java", Use.INTRODUCTION) == {"d/FarAway.java"}


def test_a_copy_of_the_sources_is_listed_once(library):
    shutil.copytree(library / "src", library / "backport" / "src")
    names = simple_names(summary_json(library)[0])
    assert len(set(names)) == len(names) == 15


def test_a_folder_of_tests_is_summarized_by_its_tests(tmp_path):
    summary = summary_of(tmp_path, {"SumTest.java": "import org.junit.Test; class SumTest {}"})
    assert [entry.path for entry in summary.overview.sections[0].entries] == ["SumTest.java"]


@pytest.mark.parametrize("text", ["", "}{ not Java", "/** Only words. */ package a;", "module a.b {}"])
@pytest.mark.parametrize("command", ["summarize", "browse"])
def test_a_project_with_no_class_is_no_failure(tmp_path, command, text):
    (tmp_path / "A.java").write_text(text)
    output, _ = autofold(command, tmp_path, *["--output", tmp_path / "site"] * (command == "browse"))
    assert "A.java" in (output if command == "summarize" else (tmp_path / "site/index.html").read_text())


def test_unreadable_files_are_reported_and_the_rest_summarized(library):
    (library / "Binary.java").write_bytes(bytes(range(256)) * 8)
    (library / "Huge.java").write_bytes(b" " * 5_000_001)
    (library / "Gone.java").symlink_to("nowhere")
    summary, messages = summary_json(library, status=1)
    assert set(simple_names(summary)[:5]) == set(CORE)
    assert summary["footer"].endswith("3 files could not be read.")
    assert re.search(r"Binary.java: a binary.*\n.*Gone.java: No such.*\n.*Huge.java: larger", messages)


def test_a_folder_without_java_is_refused(tmp_path):
    assert "no source files" in autofold("summarize", tmp_path, status=1)[1]


def test_names_and_comments_stay_text_in_markdown(tmp_path):
    (tmp_path / "`<b>\x1b.java").write_text("/** See {@code [1](javascript:x)} and {@code <script>}. */ class A {}")
    output, _ = autofold("summarize", tmp_path)
    assert "- `` `<b>␛.java `` — See " in output
    assert r"1\](javascript:x) and \<script>" in output


@given(st.lists(st.tuples(st.integers(0, 8), st.sets(st.integers(0, 7))), min_size=8, max_size=8))
def test_the_graph_is_true_and_splits_nothing_that_is_connected(tmp_path_factory, classes):
    files = {
        f"C{number}.java": f"class C{number} extends C{base} {{ {''.join(f'C{used} f;' for used in uses)} }}"
        for number, (base, uses) in enumerate(classes)
    }
    edges = core_edges(summary_of(tmp_path_factory.mktemp("graph"), files).project, range(8))
    references = {(number, used) for number, (base, uses) in enumerate(classes) for used in {base, *uses} - {8}}
    assert {(edge.source, edge.target) for edge in edges} <= references
    assert all(classes[edge.source][0] == edge.target for edge in edges if edge.is_inheritance)
    parts = {number: {number} for number in range(8)}
    for source, target, _ in edges:
        parts |= dict.fromkeys(parts[source] | parts[target], parts[source] | parts[target])
    assert all(target in parts[source] for source, target in references)


def test_the_server_summarizes_a_folder_with_progress(library):
    with Client() as client:
        client.initialize(capabilities={"window": {"workDoneProgress": True}})
        overview = client.request("autofold/overview", {"folder": library.as_uri()})
        client.wait_for("$/progress", lambda params: params["value"].get("title") == "Autofold: summarizing library")
        markdown = client.command("autofold.summarizeProject", library.as_uri())
    expected = {(library / f"src/main/java/com/example/lending/{name}.java").as_uri() for name in CORE}
    assert {entry["uri"] for entry in overview["sections"][0]["entries"][:5]} == expected
    assert all(f"]({uri})" in markdown for uri in expected)


def test_the_server_refuses_what_is_no_project(tmp_path):
    refusals = {"jdt://contents/a": "not a folder on this machine", tmp_path.as_uri(): "no source files", 7: "URI"}
    with Client() as client:
        client.initialize()
        for folder, message in refusals.items():
            with pytest.raises(ResponseError, match=message):
                client.request("autofold/overview", {"folder": folder})


def test_eval_compares_the_overview_with_its_baselines(library, tmp_path):
    labels = tmp_path / "labels.tsv"
    labels.write_text("".join(f"library\tcom.example.lending.{name}\n" for name in [*CORE, "Fixture"]))
    output, _ = autofold("eval", "overview", tmp_path, labels)
    assert output.startswith("| Project | Central classes | Overview | Reference counts | Topic, by text |")
    assert "| library | 6 | 5 |" in output
    assert "| All | 6 | 83% |" in output
    labels.write_text("library\tMisspelt\n")
    assert "has no class Misspelt" in autofold("eval", "overview", tmp_path, labels, status=1)[1]
