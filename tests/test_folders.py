"""Which of a folder's files a command reads."""

import os
import random
import subprocess

import pytest

from commands import UNPRIVILEGED, autofold, fold_json
from lsp_client import Client
from sample_project import write_files

FOLDER_COMMANDS = [["fold"], ["describe"], ["summarize"], ["browse", "--output", "site"]]
GIT_ALONE = {**os.environ, "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "XDG_CONFIG_HOME": os.devnull}

FOLDERS = ["a", "b", "a b", "bin2"]
NAMES = ["A.java", "B.java", "z.java", "é.java", "#c.java", "!d.java", "{A,B}.java"]
GLOBS = ["*", "**", "*.java", "?.java", "[A-B]*", "[!a]", "[[:upper:]].java", "a*", "*b", "\\#c.java", "\\!d.java"]
ODDITIES = ["", "!", "/", "bin2\\", "[z-a]", "[z-a].java", "[a", "a\\ b", "a ", " a", "# a", "!*/", "!*.java", "a\r"]


def write_sources(folder, *names):
    return write_files(folder, dict.fromkeys(names, "class A {}"))


def found(folder, **options):
    return [plan["path"].removeprefix("./") for plan in fold_json(".", cwd=folder, **options)]


def git(folder, *arguments):
    return subprocess.check_output(["git", *arguments], cwd=folder, env=GIT_ALONE, text=True)


def shown_by(command, folder, **options):
    """All that a command makes of the project in a folder, and its messages."""
    output, messages = autofold(*command, "project", cwd=folder, **options)
    return output + "".join(path.read_text() for path in folder.glob("site/**/*.*")), messages


def documented(name):
    return f"/** Lends {name} books. */\npublic class {name} {{\n  /** Lends {name} books. */\n  void run() {{}}\n}}\n"


def test_a_folder_means_its_java_files_less_build_output_and_ignored_ones(tmp_path):
    kept = ["a/A.java", "src/build/B.java", "z/Keep.java"]
    write_sources(
        tmp_path, *kept, "target/C.java", "m/build/D.java", ".git/E.java", "gen/F.java", "z/G.java", "a/b.txt"
    )
    write_files(tmp_path, {".gitignore": "gen/\n", "z/.gitignore": "*.java\n!Keep.java\n", "m/pom.xml": ""})
    write_files(tmp_path, {".ignore": "a\n"})
    (tmp_path / "a" / "loop").symlink_to(tmp_path)
    assert found(tmp_path) == kept


def test_a_package_called_build_is_not_build_output(tmp_path):
    write_files(tmp_path, {"build/A.java": "package com.acme.build;", "target/B.java": "package com.acme;"})
    assert found(tmp_path) == ["build/A.java"]


def test_source_packages_are_told_from_output_and_installed_code(tmp_path):
    kept = ["bin/cli.js", "build/__init__.py", "cmd/build/build.go", "env/settings.py", "web/src/dist/a.ts"]
    left_out = [
        "dist/a.js",
        "web/build/a.js",
        "web/src/deep/node_modules/a/index.js",
        "tool/build/lib/a.py",
        "any/name/lib/a.py",
        "conda/lib/a.py",
        "site/files/0.js",
    ]
    marks = ["web/package.json", "cmd/go.mod", "tool/setup.cfg", "any/name/pyvenv.cfg", "conda/conda-meta/history"]
    write_files(tmp_path, dict.fromkeys([*kept, *left_out, *marks, "site/.autofold-site"], ""))
    assert found(tmp_path) == kept


def test_a_file_of_no_known_language_is_refused_before_it_is_read(tmp_path):
    os.mkfifo(tmp_path / "A.kt")
    assert "A.kt: not in a language that Autofold reads" in autofold("fold", tmp_path / "A.kt", status=1)[1]


def test_any_letter_case_is_read_and_hidden_files_are_not(tmp_path):
    write_files(tmp_path, {"A.JAVA": "class A {}", "._A.java": b"\0\5\x16\7\0\2\0\0"})
    (tmp_path / ".#A.java").symlink_to("someone@somewhere.1234")
    assert autofold("fold", ".", cwd=tmp_path) == ("==> ./A.JAVA <==\nclass A {}\n\n", "")


@pytest.mark.parametrize("rules", ["bin\\\n", "!\n", "[z-a]\n", "*\n!*/\n!*.java\n"])
def test_these_rules_ignore_no_java(tmp_path, rules):
    write_sources(tmp_path, "A.java", "a/b/B.java")
    (tmp_path / ".gitignore").write_text(rules)
    assert found(tmp_path) == ["A.java", "a/b/B.java"]


def test_the_repository_around_a_folder_has_its_say(tmp_path):
    write_sources(tmp_path, "src/A.java", "src/Above.java", "src/Excluded.java", "unpacked/B.java")
    git(tmp_path, "init", "-q")
    write_files(tmp_path, {".gitignore": "/src/Above.java\nunpacked\nB.java", ".git/info/exclude": "Excluded.java"})
    assert found(tmp_path / "src") == ["A.java"]
    assert found(tmp_path / "unpacked") == ["B.java"]


def test_a_worktree_shares_its_repository_s_exclusions(tmp_path):
    git(tmp_path, "init", "-q")
    git(tmp_path, "-c", "user.name=A", "-c", "user.email=a@example.com", "commit", "-q", "--allow-empty", "-m", "Start")
    git(tmp_path, "worktree", "add", "-q", "tree")
    write_files(tmp_path, {".git/info/exclude": "Excluded.java", ".gitignore": "A.java"})
    assert found(write_sources(tmp_path / "tree", "A.java", "Excluded.java")) == ["A.java"]


def test_outside_a_repository_no_rule_comes_from_above(tmp_path):
    (tmp_path / ".gitignore").write_text("A.java")
    assert found(write_sources(tmp_path / "project", "A.java")) == ["A.java"]


def random_rules(lot):
    def line():
        parts = lot.choices(FOLDERS + NAMES + GLOBS, k=lot.choice([1, 1, 2, 3]))
        return lot.choice(["", "", "!", "/", "!/"]) + "/".join(parts) + lot.choice(["", "", "/"])

    return "\n".join(lot.choice(ODDITIES) if lot.random() < 0.25 else line() for _ in range(lot.randint(0, 6)))


def test_generated_rules_mean_what_they_mean_to_git(tmp_path):
    lot, expected = random.Random(0), set()
    for number in range(100):
        top = tmp_path / str(number)
        folders = ["/".join(lot.choices(FOLDERS, k=depth)) + "/" for depth in (1, 1, 2, 2, 3)]
        write_files(top, {folder + name: "" for folder in ["", *folders] for name in lot.sample(NAMES, 3)})
        git(top, "init", "-q", "--template=")
        places = [".git/info/exclude", ".gitignore", *(f"{folder}.gitignore" for folder in lot.sample(folders, 2))]
        write_files(top, {place: random_rules(lot) for place in places})
        listed = git(top, "ls-files", "-z", "--others", "--exclude-standard").split("\0")
        expected |= {f"{number}/{name}" for name in listed if name.endswith(".java")}
    assert 500 < len(expected) < len(list(tmp_path.rglob("*.java"))) - 200
    assert set(found(tmp_path)) == expected


@pytest.mark.parametrize("make", [os.mkfifo, lambda path: path.symlink_to("/dev/zero")], ids=["pipe", "endless"])
@pytest.mark.parametrize("name", [".gitignore", ".git/info/exclude", "B.java"])
def test_what_is_no_regular_file_is_skipped(tmp_path, name, make):
    (write_sources(tmp_path, "A.java") / ".git/info").mkdir(parents=True)
    make(tmp_path / name)
    output, messages = autofold("fold", ".", cwd=tmp_path, launcher=["prlimit", "--as=2000000000"], timeout=30)
    assert output == "==> ./A.java <==\nclass A {}\n\n"
    assert messages.startswith(f"autofold: ./{name}: skipped")


def test_a_rule_that_would_take_for_ever_is_skipped(tmp_path):
    name = "a" * 100 + ".java"
    write_files(tmp_path, {name: "", "B.java": "", ".gitignore": "*a" * 20 + "*b\nB.java"})
    assert found(tmp_path, timeout=30) == [name]


@pytest.mark.parametrize("command", FOLDER_COMMANDS, ids=str)
def test_links_that_leave_the_folder_are_skipped_and_named(tmp_path, command):
    secret = documented("Confidential")
    write_files(tmp_path, {"project-b/A.java": secret, "project/.env": secret, "project/in.txt": documented("Inner")})
    (tmp_path / "notes.md").write_text("A library that is Confidential and lends books to its members.")
    links = {"A.java": "../project-b/A.java", "b": "../project-b", "C.java": "b/A.java", "README.md": "../notes.md"}
    for name, target in (links | {"Env.java": ".env", "Inner.java": "in.txt"}).items():
        (tmp_path / "project" / name).symlink_to(target)
    shown, messages = shown_by(command, tmp_path)
    assert "Lends Inner" in shown
    assert "Confidential" not in shown
    named = [name for name in links if name != "README.md" or command[0] in ("summarize", "browse")]
    assert set(messages.splitlines()) == {
        "autofold: project/Env.java: skipped, a link to a hidden file",
        *(f"autofold: project/{name}: skipped, a link that leaves the folder" for name in named),
    }


def test_the_server_reads_nothing_outside_the_folder(tmp_path):
    write_files(tmp_path, {"project/Inner.java": documented("Inner"), "A.java": documented("Confidential")})
    (tmp_path / "README.md").write_text("A library that is Confidential and lends books to its members.")
    for name in "A.java", "README.md":
        (tmp_path / "project" / name).symlink_to(tmp_path / name)
    with Client() as client:
        client.initialize()
        overview = client.request("autofold/overview", {"folder": (tmp_path / "project").as_uri()})
    assert "Confidential" not in str(overview)
    assert overview["footer"].endswith("Left out: A.java, README.md.")


def test_a_link_that_the_user_names_is_followed(tmp_path):
    (tmp_path / "link").symlink_to(write_sources(tmp_path / "project", "A.java"))
    (tmp_path / "B.java").symlink_to("project/A.java")
    assert [plan["path"] for plan in fold_json("link", "B.java", cwd=tmp_path)] == ["link/A.java", "B.java"]


@pytest.mark.parametrize("command", FOLDER_COMMANDS, ids=str)
def test_what_cannot_be_read_is_named_and_the_rest_is_read(tmp_path, command):
    modes = {"Closed.java": 0o000, "closed": 0o000, "listable": 0o444}
    write_sources(tmp_path / "project", "Closed.java", "closed/A.java", "listable/A.java", "listable/deep/A.java")
    write_files(tmp_path / "project", {"open/Readable.java": documented("Readable")})
    for name, mode in modes.items():
        (tmp_path / "project" / name).chmod(mode)
    shown, messages = shown_by(command, tmp_path, status=1, launcher=UNPRIVILEGED)
    assert "Lends Readable" in shown
    assert set(messages.splitlines()) == {f"autofold: project/{name}: Permission denied" for name in modes}
