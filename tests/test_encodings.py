"""Source files in the encodings that people save them in."""

import gzip

import pytest

from commands import autofold, fold_json
from sample_project import write_files
from samples import EXAMPLE

COMMENTS = {
    "shift_jis": "ファイルを読み込んで表を返す",
    "gbk": "读取文件并返回结果",
    "big5": "讀取檔案並傳回結果",
    "euc_kr": "파일을 읽고 결과를 반환합니다",
    "cp1251": "Читает файл и возвращает результат",
    "cp1252": "Größe in µs",
}


def saying(words):
    return EXAMPLE.replace("Downloads large", words)


def test_every_encoding_gives_the_same_result(tmp_path):
    text = saying("Télécharge “large”")
    encodings = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
    write_files(tmp_path, {f"{encoding}.java": text.replace("\n", "\r\n").encode(encoding) for encoding in encodings})
    (expected,) = fold_json("-", "--ratio", "0", stdin=text.encode())
    assert any("Télécharge “large”" in fold["text"] for fold in expected["folds"])
    assert [plan["folds"] for plan in fold_json(tmp_path, "--ratio", "0")] == [expected["folds"]] * len(encodings)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_unicode_is_no_guess(encoding):
    text = saying(" ".join(COMMENTS.values()))
    assert autofold("fold", "-", "--ratio", "100", stdin=text.encode(encoding)) == (text, "")


@pytest.mark.parametrize("encoding", COMMENTS)
def test_one_comment_is_enough_to_guess_from(encoding):
    text = saying(COMMENTS[encoding])
    output, messages = autofold("fold", "-", "--ratio", "100", stdin=text.encode(encoding))
    assert output == text
    assert "--encoding" in messages


@pytest.mark.parametrize("words", ["£ or €", "'ä', 'ö' or 'ü'", "U+D800–DBFF", "éléments générés"])
def test_lone_accents_and_signs_are_windows_1252(words):
    assert autofold("fold", "-", "--ratio", "100", stdin=saying(words).encode("cp1252"))[0] == saying(words)


def test_a_second_byte_that_looks_like_a_backslash_ends_no_string():
    text = saying(COMMENTS["shift_jis"]).replace("return maxAttempts;", 'if (is("表")) {\n  a();\n}\nreturn 1;')
    assert "表" in text
    assert fold_json("-", stdin=text.encode("shift_jis")) == fold_json("-", stdin=text.encode())


def test_a_stray_byte_in_utf_8_gets_a_message_and_has_a_remedy():
    data = saying("Größe").encode() + b"// caf\xe9\n"
    message = "autofold: -: read as Windows-1252. That is a guess; if text looks wrong, pass --encoding\n"
    assert autofold("fold", "-", stdin=data)[1] == message
    output, _ = autofold("fold", "-", "--ratio", "100", "--encoding", "utf-8", stdin=data)
    assert output == saying("Größe") + "// caf�\n"


@pytest.mark.parametrize("command", [["fold"], ["describe"], ["summarize"], ["browse", "--output", "site"]], ids=str)
def test_a_folder_gets_one_message_and_takes_an_encoding(tmp_path, command):
    text = "/** Διαβάζει. */\npublic class A {\n  /** Διαβάζει. */\n  void a() {}\n}\n"
    write_files(tmp_path / "project", dict.fromkeys(["A.java", "B.java", "C.java"], text.encode("cp1253")))
    (line,) = autofold(*command, "project", cwd=tmp_path)[1].splitlines()
    assert line.startswith("autofold: project/A.java: read as ")
    assert "and 2 more" in line
    output, messages = autofold(*command, "project", "--encoding", "cp1253", cwd=tmp_path)
    assert "Διαβάζει" in ((tmp_path / "site/index.html").read_text() if "browse" in command else output)
    assert not messages


@pytest.mark.parametrize("name", ["klingon", "base64"])
def test_an_unknown_encoding_is_wrong_usage(name):
    assert f"'{name}' is not an encoding" in autofold("fold", "-", "--encoding", name, status=2)[1]


@pytest.mark.parametrize(
    "text", ['class A { String s = "\0\0\0"; }\n', saying("A \0 and é")], ids=["string", "comment"]
)
def test_a_nul_does_not_make_source_binary(text):
    assert autofold("fold", "-", "--ratio", "100", stdin=text.encode())[1] == ""


def test_binary_files_are_refused(tmp_path):
    packed = gzip.compress(EXAMPLE.encode(), mtime=0)
    files = {"Zeros": bytes(99), "Class": b"\xca\xfe\xba\xbe\0\0\0A", "Gzip": packed, "Marked": b"\xff\xfe" + packed}
    write_files(tmp_path, {f"{name}.java": data for name, data in files.items()})
    output, messages = autofold("fold", tmp_path, status=1)
    assert (output, messages.count("a binary file")) == ("", len(files))
