import numpy as np
import pytest

from autofold.descriptions.candidates import Candidate
from autofold.descriptions.gate import passes
from autofold.languages.java import JAVA
from autofold.languages.java.methods import find_methods
from autofold.syntax.file import Syntax
from autofold.text.source import Source

WRITE = "void write(OutputStream out) { out.write(checksumTable); }"
VERBS = {"write", "read", "return", "set", "convert", "create", "add", "delete"}


def is_shown(member, sentence, probability=0.8, agreement=0.8):
    (method,) = find_methods(Syntax(Source.from_text(f"class CacheEntry {{ {member} }}"), JAVA))
    words = tuple(sentence.split())
    return passes(Candidate(words, np.log(np.full(len(words) + 1, probability)), agreement), method, VERBS)


@pytest.mark.parametrize(
    ("member", "sentence"),
    [
        (WRITE, "write this cache entry to the given output stream"),
        (WRITE, "write the checksum table to a stream"),
        ("long toLong() { return 1; }", "convert this cache entry to a long"),
        (
            "void writeKeys(Path outputFile) { if (bad) throw e; save(outputFile); }",
            "write all keys to the given output file",
        ),
    ],
)
def test_shown(member, sentence):
    assert is_shown(member, sentence)


@pytest.mark.parametrize(
    ("member", "sentence"),
    [
        pytest.param(WRITE, "read this cache entry from the given output stream", id="another verb"),
        pytest.param(WRITE, "write this cache entry to a socket", id="not in the code"),
        pytest.param(WRITE, "write this cache to the given output stream", id="not the head noun"),
        pytest.param(WRITE, "write the given cache entry to a stream", id="not a parameter"),
        pytest.param(WRITE, "write the entry to this output stream", id="not the class"),
        pytest.param(WRITE, "write the output stream to the stream", id="repeats"),
        pytest.param(WRITE, "write this cache entry to the", id="unfinished"),
        pytest.param(WRITE, "write the entry", id="obvious"),
        pytest.param("Key getKey(X509Name n) { use(n); }", "return the key for the x 509 name", id="pieces"),
        pytest.param(
            "boolean isNull(RowKey at) { return no(at); }", "return true if the row key is null", id="condition"
        ),
        pytest.param("Tree getTree(NodeType node) { use(node); }", "return the tree for the node type", id="generic"),
        pytest.param("void writeHeader(Path file) { use(file); }", "write this entry to a file", id="drops the name"),
        pytest.param("void setAge(int age) {}", "set the age of this cache entry", id="plain setter"),
        pytest.param(
            "void write(Path file, Key key) { use(file, key); }",
            "write this entry to a file",
            id="two parameters",
        ),
        pytest.param("void write(Path file) { throw new No(file); }", "write this entry to a file", id="only throws"),
        pytest.param("CacheEntry(Path file) {}", "create a cache entry from a file path", id="constructor"),
        pytest.param(WRITE, "write this cache entry from the given output stream", id="wrong direction"),
        pytest.param("void write(Path file) {}", "write this cache entry to a file", id="unused parameter"),
        pytest.param("void add(KeyList keys) { keys.add(1); }", "add a key list to this entry", id="result parameter"),
        pytest.param("void add(KeyList keys) { use(keys); }", "add a keys to this cache entry", id="a with a plural"),
        pytest.param(
            "boolean contains(Key key) { return has(key); }",
            "return true if the key contains the cache entry",
            id="container and content swapped",
        ),
        pytest.param("byte[] toBytes() { return all; }", "convert this cache entry to a byte", id="one for many"),
        pytest.param(
            "Entry read(Stream in) { return keyPool.use(in); }",
            "read a key pool from the stream",
            id="not what it returns",
        ),
        pytest.param(
            "void addToQueue(WorkQueue queue) { use(queue); }",
            "add the given work queue to this entry",
            id="the name says where it goes",
        ),
        pytest.param("void 写() {}", "write this cache entry", id="a name without words"),
    ],
)
def test_not_shown(member, sentence):
    assert not is_shown(member, sentence)


def test_doubt_hides_a_sentence_and_the_body_needs_more_certainty_than_the_signature():
    from_signature, from_body = "write this cache entry to a stream", "write the checksum table to a stream"
    assert not is_shown(WRITE, from_signature, probability=0.3)
    assert not is_shown(WRITE, from_signature, agreement=0.4)
    assert is_shown(WRITE, from_signature, probability=0.55)
    assert not is_shown(WRITE, from_body, probability=0.55)
