import pytest

from marked import check

CASES = {
    "header, documentation and imports": """
        // Copyright 2024 Someone. «header
        // All rights reserved. »

        //go:build linux

        // Package a does «doc
        // things. »
        package a

        import ( «imports
            "fmt"

            b "a/b"
        )
        import "C" »
        """,
    "types and receivers": """
        package a

        // A is «doc
        // a thing. »
        type A[T any] struct { «type
            inner struct { «anonymous
                x int `json:"{"`
            } »
        } »
        type B interface { «type
            Do()
        } »
        func (a *A[T]) Do(
            n int,
        ) (int, error) { «method
            // A plain «comment
            // comment. »
            type local struct { «class
                x int
            } »
            defer func() { «lambda
                x()
            }() »
        } »
        """,
    "grouped declarations": """
        package a

        const ( «type
            A = iota
            B
        ) »
        var ( «type
            c = ` «string
            { // region
            ` »
        ) »
        type ( «type
            D struct { «type
                x int
            } »
        ) »
        """,
    "one fold for each clause": """
        package a

        func f() { «method
            if err := x(); err != nil { «if
                return »
            } else if b { «if
                y() »
            } else { «else
                z()
            } »
            for range a { «loop
                x()
            } »
            switch v := a.(type) { «switch
            case int, string: «case
                x() »
            default: «case
                y() »
            } »
            select { «switch
            case <-done: «case
                return »
            } »
        } »
        """,
    "a table test": """
        package a

        func TestF(t *testing.T) { «method
            cases := []struct { «anonymous
                name string »
            }{ «array
                {"short"},
                { «object
                    name: "long",
                }, »
            } »
            for _, c := range cases { «loop
                t.Run(c.name, func(t *testing.T) { «lambda
                    x( «arguments
                        c,
                    ) »
                }) »
            } »
        } »
        """,
    "fold markers": """
        package a

        // region Things «section
        var a = 1
        // endregion »
        """,
    "a missing brace below a raw string": """
        package a

        func before() { «method
            x(` «string
        text
        `) »
            y()
        } »

        func f() { «method
            if a { «if
                x() »
            y()
        } »
        """,
}

AROUND = """
    package a

    func before() {{ «method
        x()
    }} »

    func f() {{ «method
        {}
        x()
    }} »

    func (a A) after() {{ «method
        y(`{{text`)
    }} »
    """
HALF_TYPED = ["x(a,", "a := []int{1,", "if a ==", "a.", 'x("unclosed', "x(`unclosed", "/* never closed", "go func("]


@pytest.mark.parametrize("name", CASES)
def test_folds_are_as_marked(name):
    check(CASES[name], "go")


@pytest.mark.parametrize("statement", HALF_TYPED)
def test_half_typed_code_folds_as_usual(statement):
    check(AROUND.format(statement), "go")
