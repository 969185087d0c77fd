"""Each source marks captions inline: `▸ text` ends the first line of a region, and a bare `▸` means no caption."""

import re
from textwrap import dedent

import pytest
from hypothesis import given

from autofold.captions.caption import LONG_WIDTH, WIDTH
from autofold.text.regions import RegionOptions
from promises import read
from samples import any_java

MARK = re.compile(r" +▸ ?(.*)")
ALL_REGIONS = RegionOptions(fields=True, signatures=True)

FILES = {
    "a licence and imports": """
        /*  ▸ Apache License 2.0
         * Licensed under the Apache
         * License, Version 2.0 (the "License").
         */
        package a;
        import a.B;  ▸ 3 imports
        // import a.Old;
        import a.importer.C;
        import static a.D.e;
        """,
    "the lesser GPL names the GPL": """
        // Copyright the authors  ▸ GNU LGPL
        // Under the GNU Lesser General Public License. See the GNU General Public License.
        package a;
        class A {}
        """,
    "a licence that is already visible": """
        // SPDX-License-Identifier: MIT  ▸ Copyright the authors
        // Copyright the authors
        package a;
        class A {}
        """,
    "a header that names no licence": """
        /*  ▸ Part of the billing system
         * Part of the billing system. Do not edit.
         */
        package a;
        class A {}
        """,
}

MEMBERS = {
    "a first sentence without its markup": """
        /**  ▸ Copies a List<T> to Sink.open, e.g. for a backup
         * Copies a {@code List<T>} to {@link Sink#open},
         * <em>e.g.</em> for a backup. Never fails.
         */
        /**  ▸ Reads version 1.2 of the Header
         * Reads version 1.2 of the <code>Header</code>
         * @param in the stream
         */
        """,
    "what the first line shows is not repeated": """
        /** Closes the file.  ▸ It can be called twice
         * It can be called twice. Really.
         */
        /** Closes the file and {@link Lock  ▸ …its lock at once
         * its lock} at once. Really.
         */
        // Nothing more to say.  ▸
        //
        """,
    "comments without a sentence": """
        /**  ▸ Returns the size in bytes
         * @param unit ignored
         * @return the size in bytes
         */
        /**  ▸ inherited documentation
         * {@inheritDoc}
         */
        // if (ready) {  ▸ commented-out code
        //     start();
        // }
        """,
    "nested types": """
        enum Colour {  ▸ 3 constants: RED, GREEN, BLUE · 1 method
            RED, GREEN(1), BLUE;
            int rgb() { return 0; }
        }
        interface Listener  ▸ 2 methods: started, stopped
        {
            void started();
            void stopped();
        }
        Runnable task = new Runnable() {  ▸ 1 method: run · 2 fields
            int a, b;
            public void run() {}
        };
        """,
    "data": '''
        int[] primes = { 2,  ▸ 9 elements: 3, 5, 7, 11, 13, 17, …
            3, 5, 7, 11, /* odd, too */ 13, 17, 19, 23,
        };
        String query = """  ▸ 2 lines: SELECT name FROM users
            SELECT name
            FROM users
            """;
        ''',
    "optional regions and sections": """
        int first;  ▸ 2 fields: second, third
        int second;
        int third;
        void move(int x,  ▸ int y, int z
                  int y, int z
        ) {}
        // region Life cycle  ▸ 2 methods: start, stop
        void start() {}
        void stop() {}
        // endregion
        """,
    "an accessor has nothing to add, unless it surprises": """
        int getSize() {  ▸
            return size;
        }
        void setSize(int size) {  ▸
            this.size = size;
        }
        long getId() {  ▸
            return id;
        }
        int getMaxSize() {  ▸
            return MAX_SIZE;
        }
        int getWidth() {  ▸ returns height
            return height;
        }
        """,
    "short bodies are quoted": """
        void close() {  ▸ does nothing
        }
        void remove() {  ▸ throws UnsupportedOperationException
            throw new UnsupportedOperationException();
        }
        String pad(String text)  ▸ returns "( a  b )" + text
        {
            return "( a  b )" /* two spaces */
                + text;
        }
        Cache cache() {  ▸ if (cache == null) cache = load(); return cache
            if (cache == null) {
                cache = load();
            }
            return cache;
        }
        void stop() { lock();  ▸ running = false
            running = false;
        }
        """,
    "a long statement loses its arguments": """
        List<String> names() {  ▸ returns users.stream().filter(…).map(…).toList()
            return users.stream()
                .filter(user -> user.isActive() && !user.isLocked())
                .map(user -> user.name().orElse("unknown"))
                .toList();
        }
        """,
    "the author's words come first, if they add anything": """
        void retry() {  ▸ Back off, so that a busy server has time to recover · sleep(delay)
            // Back off, so that a busy server has time to recover.
            sleep(delay);
        }
        void closeFile() {  ▸ file.close()
            // Close the file.
            file.close();
        }
        /** Gives the lock back. */
        void release() {  ▸ owner = null
            // gives the lock back
            owner = null;
        }
        void start() { // visible already  ▸ run()
            run();
        }
        void pause() {  ▸ halt()
            // TODO Auto-generated method stub
            halt();
        }
        void skip() {  ▸ Nothing to release
            // Nothing to release.
        }
        void expand() {  ▸ grow()
            // As in https://example.org/laughs
            grow();
        }
        void resume() {  ▸ proceed()
            // restart(clock, true);
            proceed();
        }
        """,
    "loops and throws, without logging or getters": """
        void unpack(Path target) {  ▸ for entries: copy, zip.getInputStream(entry) · may throw ZipException
            log.debug("Unpacking {}", target.getFileName());
            for (ZipEntry entry : entries) {
                if (entry.isDirectory()) throw new ZipException(entry.getName());
                if (entry.getSize() < 0) throw new ZipException();
                copy(zip.getInputStream(entry), target);
            }
        }
        """,
    "fields are set, and local variables are not": """
        void reset(int limit) {  ▸ sets position = spare, generation++
            int spare = 0, unused;
            spare = capacity - reserved - headerLength - footerLength;
            limit = 0;
            position = spare;
            generation++;
        }
        void load() {  ▸ sets context = open() · assertTrue(context.isActive()) and 1 more
            context = open();
            assertTrue(context.isActive());
            assertFalse(context.isClosed());
        }
        A(Clock clock, Store store, User owner) {  ▸ stores clock, store, owner · sets started = clock.instant()
            this.clock = clock;
            this.store = store;
            this.owner = owner;
            this.started = clock.instant();
        }
        """,
    "a guard is told only where it is the whole truth": """
        void check(int size) {  ▸ throws IllegalArgumentException if size < 0
            if (size < 0) {
                throw new IllegalArgumentException("The size must not be negative");
            }
        }
        void check(int size) {  ▸ may throw IllegalArgumentException · uses strict
            if (strict) {
                if (size < 0) throw new IllegalArgumentException("The size must not be negative");
            }
        }
        """,
    "what a nested class does is not what the method does": """
        void listen() {  ▸ calls button.addListener · creates Listener · sets listening = true
            button.addListener(new Listener() {
                public int clicked() { explode(); throw new IllegalStateException(); }
            });
            listening = true;
        }
        """,
    "results": """
        Node find(String key) {  ▸ returns root.search(key), or null if key.isEmpty()
            if (key.isEmpty()) {
                return null; // The empty key is never stored.
            }
            log.trace("Searching");
            return root.search(key);
        }
        public int hashCode() {  ▸ returns principals.hashCode() or super.hashCode()
            if (principals != null && !principals.isEmpty()) return principals.hashCode();
            return super.hashCode();
        }
        boolean isTrue() {  ▸ returns true
            return true;
        }
        public String toString() {  ▸ builds a string from name, age
            StringBuilder text = new StringBuilder("Person ");
            text.append(name).append(", ").append(age).append(" years old");
            return text.toString();
        }
        """,
    "tests": """
        @Test void rejectsNothing() {  ▸ calls parser.parse("") · expects ParseException
            try {
                parser.parse("");
                fail("An empty text must be refused");
            } catch (ParseException expected) {
            }
        }
        """,
    "blocks": """
        void run() {
            switch (state) {
                case OPEN: {  ▸ close()
                    close();
                }
                case SHUT:  ▸ open(); count++; break
                    open();
                    count++;
                    break;
            }
            try {  ▸ send()
                send();
            } catch (IOException e) {  ▸ throws UncheckedIOException(e)
                throw new UncheckedIOException(e);
            }
        }
        """,
}
CASES = {**FILES, **{name: f"class A {{\n{dedent(text)}\n}}" for name, text in MEMBERS.items()}}


def body_caption(statements, width=WIDTH):
    return read(f"class A {{\nvoid run() {{\n{statements}\n}}\n}}")._captioner.caption(1, width)


@pytest.mark.parametrize("name", CASES)
def test_captions(name):
    marked = dedent(CASES[name]).strip()
    expected = {line: mark[1] for line, text in enumerate(marked.split("\n")) if (mark := MARK.search(text))}
    reading = read(MARK.sub("", marked), ALL_REGIONS if "optional" in name else None)
    assert {line: reading.caption(reading.regions.starting_on(line)) for line in expected} == expected


def test_rare_words_outrank_common_ones():
    common = "list.add(a); map.put(a, b); list.clear(); map.remove(a); buffer.write(a); list.contains(a);"
    assert "reticulateSplines" in body_caption(f"{common} mesh.reticulateSplines(); {common}", 40)


def test_the_longer_form_tells_more():
    statements = " ".join(f"{verb}Everything(now);" for verb in ("wash", "rinse", "spin", "dry", "iron", "fold"))
    statements += " log.info(now);"
    assert body_caption(statements).count("Everything") < body_caption(statements, LONG_WIDTH).count("Everything") == 6


def test_a_long_body_is_read_to_its_end():
    assert body_caption("assertTrue(ready);\n" * 500) == "assertTrue(ready) and 499 more"


def test_every_region_of_deeply_nested_code_has_a_caption():
    reading = read("class A {\nvoid f() {\n" + "if (open(a)) {\n" * 3000 + "go();\n" + "}\n" * 3002)
    assert all(reading.caption(region) for region in range(len(reading.regions)))


@given(any_java)
def test_any_region_gets_one_short_line(text):
    reading = read(text, ALL_REGIONS)
    for region in range(len(reading.regions)):
        assert len(reading.caption(region)) <= 100
        assert "\n" not in reading.caption(region) + reading.long_caption(region)
