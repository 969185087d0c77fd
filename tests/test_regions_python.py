import pytest

from autofold.syntax.lexing import blanked
from autofold.text.regions import RegionOptions
from marked import check

CASES = {
    "header, docstrings and imports": '''
        #!/usr/bin/env python «header
        # Copyright »
        """What it is. «doc

        More.
        """ »
        from __future__ import annotations «imports

        # why
        from a import (
            b,
        ) »

        class A: «type
            r""" «doc
            Its own.
            """ »

            def __init__(self): «constructor
                """One line."""
                self.text = """ «string
                    def f():  # region
                """ » » »
        ''',
    "decorators and wrapped signatures stay visible": """
        @route( «arguments
            "/a",
        ) »
        @cached
        async def f(
            a,
            b={},
        ) -> int: «method
            return a »

        @dataclass
        class A(
            Base,
        ): «type
            pass »
        """,
    "one fold for each clause": """
        def f(): «method
            if a: «if
                x() »
            elif b: «if
                y() »
            else: «else
                z() »
            try: «try
                x() »
            except* (A, B) as e: «catch
                y() »
            finally: «finally
                z() »
            for a in b: «loop
                x() »
            else: «else
                y() »
            while a: x()
            async with a as b: «block
                x()
                # It ends here. » »
        """,
    "match": """
        def f(): «method
            match point: «switch
                case (0, 0): «case
                    x() »
                case {"a": a} if a: «case
                    y() »
                case _: z() » »
        """,
    "a main guard": """
        if __name__ == "__main__": «if
            main() »
        """,
    "nested types and functions": """
        class A: «type
            class Meta: «class
                ordering = 1 »
            def f(self): «method
                def g(): «method
                    x() »
                class B: «class
                    pass » » »
        """,
    "literals, calls and comprehensions": """
        A = [ «array
            1,
        ] »
        B = dict({ «object
            "a": ( «array
                1, "}",
            ), »
        }) »
        c = sum( «arguments
            x for x in y
        ) »
        d = { «arguments
            x: 1 for x in y
        } »
        """,
    "fold markers": """
        # region Outer «section
        def f(): «method
            #region Inner «section
            x("# endregion")
            #endregion »
            y() »
        # endregion »
        # region Unmatched
        """,
    "an unclosed dictionary above a wrapped signature": """
        A = {
            "a": 1,
            "b": 2,

        def f(a,
              b): «method
            x(a)
            y(b) »
        """,
}

AROUND = """
    class A: «type
        def before(self): «method
            x()
            # The end. »

        def f(self): «method
            {}
            x() »

        def after(self, a,
                  b): «method
            '''One line.'''
            y() » »
    """
HALF_TYPED = ["x(a,", "x = [1,", "x = {", "x(a))", "if a ==", "a.", "x('unclosed", '"""Never closed', "def", "lambda"]


@pytest.mark.parametrize("name", CASES)
def test_folds_are_as_marked(name):
    check(CASES[name], "python")


@pytest.mark.parametrize("statement", HALF_TYPED)
def test_half_typed_code_folds_as_usual(statement):
    check(AROUND.format(statement), "python")


def test_a_nul_in_a_docstring_changes_nothing():
    check('""" «doc\nA\0B\n""" »\ndef f(): «method\n    x() »', "python")


def test_fields_and_signatures_fold_when_asked():
    marked = """
        class A: «type
            a: int «fields
            b = 2 »
            def f( «signature
                self, »
            ): «method
                x() » »
        """
    check(marked, "python", RegionOptions(fields=True, signatures=True))


def test_blanking_a_lone_quote_moves_no_offset():
    assert blanked(b"a'b 'cd'", [], [(1, 2), (4, 8)]) == b'a"b "  "'
