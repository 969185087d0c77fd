"""Each source marks captions inline: `▸ text` ends the first line of a region, and a bare `▸` means no caption."""

import re
from textwrap import dedent

import pytest
from hypothesis import given

from autofold.text.regions import RegionOptions
from promises import read
from samples import EXAMPLE_PATHS, any_java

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
        void remove() {  ▸ throws UnsupportedOperationException()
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
        List<String> names() {  ▸ returns users.stream().filter(…).map(user -> user.name().orElse("unknown")).toList()
            return users.stream()
                .filter(user -> user.isActive() && hasRecentlyVisited(user))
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
        void skip() {  ▸ does nothing · Nothing to release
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


@pytest.mark.parametrize("name", CASES)
def test_captions(name):
    marked = dedent(CASES[name]).strip()
    expected = {line: mark[1] for line, text in enumerate(marked.split("\n")) if (mark := MARK.search(text))}
    reading = read(MARK.sub("", marked), ALL_REGIONS if "optional" in name else None)
    assert {line: reading.caption(reading.regions.starting_on(line)) for line in expected} == expected


def test_every_region_of_deeply_nested_code_has_a_caption():
    reading = read("class A {\nvoid f() {\n" + "if (open(a)) {\n" * 3000 + "go();\n" + "}\n" * 3002)
    assert all(reading.caption(region) for region in range(len(reading.regions)))


@given(any_java)
def test_any_region_gets_one_short_line(text):
    reading = read(text, ALL_REGIONS)
    for region in range(len(reading.regions)):
        assert len(reading.caption(region)) <= 100
        assert "\n" not in reading.caption(region) + reading.long_caption(region)


@pytest.mark.parametrize("language", EXAMPLE_PATHS)
def test_trailing_spaces_change_no_caption(language):
    text = EXAMPLE_PATHS[language].read_text()
    clean, spaced = (read(one, language=language) for one in (text, text.replace("\n", "  \n")))
    regions = range(len(clean.regions))
    assert [spaced.caption(region) for region in regions] == [clean.caption(region) for region in regions]
