"""Captions of bodies that are too long to quote whole. Each case is a function's statements, and their caption.

A line of logging is added to each, which a caption counts as one more step.
"""

from textwrap import indent

import pytest
from hypothesis import given
from hypothesis import strategies as st

from autofold.captions.caption import WIDTH
from commands import autofold
from promises import read
from samples import EXAMPLE_PATH

FUNCTIONS = {
    "java": "class A {{\nObject run(Clock clock, Store store) {{\n{}\n}}\n}}",
    "python": "def run(self, clock, store):\n{}",
    "typescriptreact": "function run(clock, store) {{\n{}\n}}",
    "go": "package a\nfunc run(clock Clock, store Store) error {{\n{}\n}}",
}
LOGGING = 'log.debug("This line makes the body too long", "for a quotation of all of it", 1, 2, 3)'
IF = {
    "java": "if (a) {{\n{}\n}}",
    "python": "if a:\n{}",
    "typescriptreact": "if (a) {{\n{}\n}}",
    "go": "if a {{\n{}\n}}",
}

REST = "first(store)\nsecond(store)\nthird(store)"

IN_FUNCTIONS = [
    # What the code changes or hands back comes before checks and notices.
    (
        "java",
        "owner.addVisit(visit);\nowners.save(owner);\nflash.addFlashAttribute(BOOKED);\nreturn LIST;",
        "calls owner.addVisit, owners.save(owner), flash.addFlashAttribute · returns LIST",
    ),
    (
        "java",
        'Assert.notNull(store, "needed");\nthis.clock = clock;\nthis.store = store;',
        "stores clock, store +2 more",
    ),
    (
        "java",
        "Validate.notNullParam(name);\ncookies.put(name, value);\nreturn (T) this;",
        "cookies.put(name, value); returns (T) this +2 more",
    ),
    (
        "go",
        "mu.Lock()\ndefer mu.Unlock()\nif err := db.Save(item); err != nil {\nreturn err\n}\ns.count++\nreturn nil",
        "mu.Lock(); db.Save(item); returns an error if err != nil; s.count++ +2 more",
    ),
    (
        "go",
        "key, err := load(path)\nif err != nil {\nreturn nil, err\n}\nreturn key, nil",
        "key, err := load(path); returns an error if err != nil; returns key, nil +1 more",
    ),
    (
        "typescriptreact",
        "this[ADD](path)\nthis.sink?.flush?.()\nthis[STATE] = OPEN\nnotify(a)\nwake(b)\nrest(c)",
        "6 steps: calls this[ADD], flush, notify(a), wake(b), rest(c) · sets this[STATE]",
    ),
    (
        "python",
        "found = store.get(url)\nif found:\n  return found\nfound = mint(url)\nstore.put(url, found)\n"
        "store.link(found, url)\nreturn found",
        "6 steps: calls mint, store.put, store.link, … · returns found, maybe early",
    ),
    # A test that goes on after its checks, or has several, is not told by one of them.
    (
        "java",
        'it = key.iterator();\nassertTrue(it.hasNext());\nassertEquals("a", it.next());\nit.remove();',
        'sets it · calls it.remove · 2 checks such as assertEquals("a", it.next())',
    ),
    (
        "typescriptreact",
        "return get(url).on('hop', (hop) => {\nhops.push(hop)\n}).then((page) => {\nhops.should.eql([HOME])\n})",
        "…; returns get(url).on(…) → hops.push(hop); hops.should.eql([HOME])",
    ),
    (
        "typescriptreact",
        "const old = this.state.mode\nthis.state.mode = 1\nconst found = this.read(store)\nnote(found)\nmark(found)\n"
        "this.state.mode = old\nreturn found",
        "6 steps: sets state.mode for a while · calls read, note(found), mark · returns found",
    ),
    (
        "typescriptreact",
        "touch(path)\n" + "watcher.spy.should.not.have.been.calledWith(EVENT_ADDED, linkPath, anyStats)\n" * 4,
        "calls touch(path) · 4 checks such as watcher.spy.should.not.have.been.calledWith…",
    ),
    (
        "typescriptreact",
        "if (isLocal) {\nwarn(store)\nreturn done(null)\n}\nif (isBarred) {\nnote(store)\nreturn done(null)\n}\n"
        "store.fetch(clock, (body) => {\nkeep(body)\ndone(body)\n})",
        "may call note(store) · calls store.fetch, keep(body) · may return done(null)",
    ),
    (
        "java",
        f'assertEquals("select 1; select 2", reparse("{"select 1;" * 4}", true, false, true));',
        '…; assertEquals("select 1; select 2", reparse("select 1;select 1;select…", true, false,…))',
    ),
    ("java", "int size = store.size();\nthis.size = size;", "size = store.size(); this.size = size +1 more"),
    (
        "go",
        "if !dropKeys(store) {\nreturn false\n}\nstore.allowed = true\nif !scanBlock(store, clock) {\nreturn false\n}\n"
        "insertToken(store, clock)\nreturn true",
        "7 steps: calls dropKeys, scanBlock, insertToken, … · returns false or true",
    ),
    ("go", "select {\ncase <-timeout:\ncase <-ticks:\nstop()\n}", "stop() in case <-ticks +1 more"),
    # One branch never reads as the whole.
    *(
        (
            "python",
            f"tidy(store)\nif a:\n  put(clock, ONE)\nelif b:\n  {middle}\nelse:\n  put(clock, TWO)\n{REST}",
            caption,
        )
        for middle, caption in [
            ("put(clock, SIX)", "7 steps: calls tidy(store), put, first(store), second(store), third(store)"),
            (
                "if c:\n    put(clock, SIX)",
                "7 steps: calls tidy(store), first(store), second(store), third(store) · may call put",
            ),
        ]
    ),
    (
        "java",
        "return " + " && ".join(f"first.part{n} == second.part{n}" for n in range(9)) + ";",
        "returns first.part0 == second.part0 && first.part1 == second.part1 && … +1 more",
    ),
    (
        "java",
        "return " + " && ".join(f"first.part{n} != null" for n in range(9)) + " ? first : second;",
        "returns first.part0 != null && first.part1 != null && …part2 != … ? first : second +1 more",
    ),
    (
        "java",
        "for (Sink sink : sinks) {\nlong size = sink.write(batch);\nstats.record(sink, size);\nlatch.tick();\n"
        "if (size > 0 && mode == Mode.ANY) break;\n}",
        "for sinks: calls sink.write, stats.record, latch.tick, … · may stop early",
    ),
    (
        "typescriptreact",
        "const old = reporter\nreporter = quiet(store)\ncheckNames(store)\ncheckTypes(store)\nreporter = old",
        "reporter = quiet(store); checkNames(store); checkTypes(store); restores reporter +2 more",
    ),
    (
        "java",
        "if (pos == -1) return key;\nelse return key.substring(pos + 1);",
        "returns key if pos == -1; returns key.substring(pos + 1) otherwise +1 more",
    ),
    (
        "java",
        "if (cache == null) {\nload();\nwarm();\n}\nreturn cache.size();",
        "if cache == null: load(); warm() · returns cache.size() +1 more",
    ),
    ("java", "if (strict) {\nif (size < 0) throw new RangeError();\n}", "throws RangeError if … && size < 0 +1 more"),
    (
        "java",
        "switch (kind) {\ncase RED: return 1;\ndefault: return 0;\n}",
        "returns 1 in case RED; returns 0 by default +1 more",
    ),
    (
        "python",
        "if a:\n    left()\nelif b:\n    right()\nelse:\n    stay()",
        "left() if a; right() if b; stay() otherwise +1 more",
    ),
    (
        "python",
        "try:\n    return load(path)\nexcept KeyError as error:\n    raise Missing(path) from error",
        "returns load(path); raises Missing on KeyError +1 more",
    ),
    # Loops, and the exits that end in them.
    (
        "java",
        "for (Entry entry : entries) {\nif (entry.isEmpty()) continue;\ncopy(entry, target);\n}",
        "for entries: continue if entry.isEmpty(); copy(entry, target) +1 more",
    ),
    ("python", "for row in rows:\n    yield parse(row)", "for rows: yield parse(row) +1 more"),
    # A wrapper does not hide the work, and what a callback returns is not the body's result.
    (
        "java",
        "return Mono.defer(() -> {\nsession.touch();\nreturn store.save(session);\n});",
        "returns Mono.defer(…) → session.touch(); gives store.save(session) +1 more",
    ),
    (
        "typescriptreact",
        "useEffect(() => {\nsocket.open(url)\n}, [url])\nreturn (\n<p>\n<Top />\n<List />\n</p>\n)",
        "useEffect(…) → socket.open(url) · returns markup with Top, List +1 more",
    ),
    (
        "typescriptreact",
        "const close = () => {\nexplode()\n}\nserver.on('end', close)",
        "defines close; server.on('end', close) +1 more",
    ),
    # A test says what it does and what it expects.
    (
        "java",
        'mockMvc.perform(post("/pets"))\n.andExpect(status().isOk());',
        '…; mockMvc.perform(post("/pets")).andExpect(status().isOk())',
    ),
    (
        "java",
        'try {\nparser.parse("");\nfail("It must be refused");\n} catch (ParseException expected) {\n}',
        '…; parser.parse(""); expects ParseException',
    ),
    (
        "python",
        "spare = make_spare(1, 2, 3, 4, 5, 6, 7, 8, 9)\ntotal = add(2, 3)\nself.assertEqual(total, 5)",
        "…; total = add(2, 3); assertEqual(total, 5)",
    ),
    ("go", 'got := Add(2, 3)\nif got != 5 {\nt.Errorf("got %d", got)\n}', "…; got := Add(2, 3); fails if got != 5"),
    # A comment never stands alone for code, and one for a tool is not shown.
    (
        "java",
        "// Remove the entry.\nremove(entry);\nput(path, entry);",
        "Remove the entry · remove(entry); put(path, entry) +1 more",
    ),
    (
        "java",
        "// java:S5443 is fine here\ndirectory.create();",
        "directory.create() +1 more",
    ),
    ("java", "", 'log.debug("This line makes the body too long", "for a quotation of all of it", 1, 2, 3)'),
    ("java", "assertTrue(ready);\n" * 500, "500 checks such as assertTrue(ready)"),
]
IN_BLOCKS = [
    (
        "typescriptreact",
        "assert.deepEqual(model.changed(), {width: true, height: true, depth: true})\n" * 4 + "break",
        "4 checks such as assert.deepEqual(model.changed(), {width: true, height: true, …}) · break",
    ),
    (
        "go",
        "switch i {\n" + "".join(f"case {n}:\nreturn part{n}\n" for n in range(7)) + "default:\nreturn rest\n}",
        "8 cases: returns part6 or 7 others",
    ),
    (
        "java",
        "try {\npool.borrow(key);\nif (pool.isOverfull()) throw new Overfull();\n} catch (Overfull e) {\nrelease();\n}",
        "calls pool.borrow(key) · may call release, …",
    ),
    (
        "python",
        "if node.key not in seen:\n  seen.add(node.key)\nnode = node.next",
        "seen.add(node.key) if node.key not in seen; node = node.next +1 more",
    ),
    (
        "go",
        "file := open(path)\ndefer func() {\nfile.Close()\n}()",
        "file := open(path); defer func() { file.Close() }() +1 more",
    ),
    (
        "java",
        'flash.addFlashAttribute("error", "There was an error in creating the owner.");\nreturn FORM;',
        'flash.addFlashAttribute("error", "There was an error in creating…"); returns FORM +1 more',
    ),
    ("java", "return null;", "returns null +1 more"),
    (
        "java",
        "// The cause is what the caller can act on, and the wrapper is in its way.\nthrow e.getCause();",
        "The cause is what the caller can act on, and the wrapper is in its way · throws e.getCause() +1 more",
    ),
    (
        "java",
        "for (Item item : items) {\nif (item.isBad()) break;\nitem.use();\n}",
        "for items: break if item.isBad(); item.use() +1 more",
    ),
    (
        "python",
        "total = count(rows)\nif total > limit:\n    break",
        "total = count(rows); break if total > limit +1 more",
    ),
    (
        "go",
        "rows, err := db.Query(text)\nif err != nil {\nreturn err\n}\nshow(rows)",
        "rows, err := db.Query(text); returns an error if err != nil; show(rows) +1 more",
    ),
    ("go", 'cleanUp()\npanic("no way back")', 'cleanUp(); panics "no way back" +1 more'),
]


def analysed(language, statements, in_block):
    """With the line on which the region of the statements starts."""
    logging = LOGGING + ";" * (language == "java")
    body = indent(f"{statements}\n{logging}" if statements.startswith("//") else f"{logging}\n{statements}", "    ")
    text = FUNCTIONS[language].format(indent(IF[language].format(body), "    ") if in_block else body)
    return read(text, language=language), (language in ("java", "go")) + in_block


def caption_of(language, statements, in_block=False):
    analysis, line = analysed(language, statements, in_block)
    return analysis.caption(analysis.regions.starting_on(line))


@pytest.mark.parametrize(("language", "statements", "caption"), IN_FUNCTIONS, ids=lambda value: value[:30])
def test_a_function_tells_its_effect(language, statements, caption):
    assert caption_of(language, statements) == caption


@pytest.mark.parametrize(("language", "statements", "caption"), IN_BLOCKS, ids=lambda value: value[:30])
def test_a_block_tells_whether_it_leaves(language, statements, caption):
    assert caption_of(language, statements, in_block=True) == caption


names = st.text("abcdefgh", min_size=1, max_size=50).map("x{}".format)
statements = st.builds("{}.{}({}, {})".format, names, names, names, names) | st.builds("{} = {}()".format, names, names)


@given(
    st.sampled_from(list(FUNCTIONS)),
    st.lists(statements, max_size=8),
    st.sampled_from(["return", "break", "continue"]),
    names,
)
def test_a_block_that_leaves_says_so_whatever_else_it_does(language, others, keyword, value):
    lines = [*others, f"{keyword} {value}" if keyword == "return" else keyword]
    caption = caption_of(language, "\n".join(line + ";" * (language == "java") for line in lines), in_block=True)
    assert keyword in caption
    assert len(caption) <= WIDTH


def test_rare_words_decide_between_like_steps():
    common = "list.add(first, second, third);\nmap.put(first, second, third);\nlist.remove(first, second, third);\n"
    assert "reticulateSplines" in caption_of("java", f"{common}mesh.reticulateSplines();\n{common}")


@pytest.mark.parametrize(
    ("language", "text", "caption"),
    [
        ("javascript", "function f(er) {\n  if (er)\n    throw er\n  go()\n}\n", "if (er) throw er; go()"),
        (
            "python",
            'def same(a, b):\n    """Compare two trees."""\n    raise NotImplementedError\n',
            "raises NotImplementedError · Compare two trees",
        ),
    ],
)
def test_a_short_body_is_not_made_to_say_what_it_does_not(language, text, caption):
    assert read(text, language=language).caption(0) == caption


def test_a_hover_tells_more():
    steps = "\n".join(f"{verb}Everything(now);" for verb in ("wash", "rinse", "spin", "dry", "iron", "fold"))
    analysis, line = analysed("java", steps, in_block=False)
    region = analysis.regions.starting_on(line)
    assert analysis.caption(region).count("Everything") < analysis.long_caption(region).count("Everything") == 6


def test_eval_counts_the_exits_that_are_told_and_draws_a_sheet(tmp_path):
    handlers = "".join(f"if (code == {number}) {{\nnote({number});\nundo();\nreturn;\n}}\n" for number in range(9))
    (tmp_path / "A.java").write_text(f"class A {{\nvoid run() {{\n{handlers}}}\n}}")
    (tmp_path / "B.java").write_text(EXAMPLE_PATH.read_text())
    output, _ = autofold("eval", "captions", tmp_path, "--sheet", tmp_path / "sheet.md", "--count", "3")
    assert output.splitlines()[-1].endswith("| 100.0% |")
    assert (tmp_path / "sheet.md").read_text().count("the lines below are hidden") == 3
