from fractions import Fraction

import numpy as np
import pytest

from autofold.errors import AutofoldError
from autofold.planning.greedy import rank
from autofold.planning.order import OpeningOrder
from autofold.planning.ratio import budget_of, parse_ratio
from autofold.planning.tree import Tree


def tree(*nodes):
    """Each node is its parent and its cost. The first is open from the start."""
    return Tree(*np.array(nodes).T), np.arange(len(nodes)) == 0


@pytest.mark.parametrize("value", [50, "50", "50%", " 50 % ", 0.5, "0.5", ".5", 50.0])
def test_forms_of_one_ratio(value):
    assert parse_ratio(value) == Fraction(1, 2)


@pytest.mark.parametrize(("value", "percent"), [(0, 0), (1, 100), ("1%", 1), (100, 100), ("0.5%", 0.5), (2, 2)])
def test_a_bare_number_up_to_one_is_a_fraction(value, percent):
    assert parse_ratio(value) * 100 == percent


@pytest.mark.parametrize("value", [-1, 101, "101%", "half", "", "nan", float("inf"), True, None, [50], "1/2", "5%%"])
def test_a_bad_ratio_names_the_valid_forms(value):
    with pytest.raises(AutofoldError, match=r"50 or 50%.*0\.5"):
        parse_ratio(value)


def test_the_budget_has_no_rounding_error():
    assert budget_of(parse_ratio(0.29), 100) == 29


def test_the_best_gain_for_its_cost_opens_first():
    nodes, opened = tree((-1, 4), (0, 10), (0, 2), (0, 5))
    assert rank(nodes, np.array([0, 10.0, 4.0, 7.5]), opened) == [2, 3, 1]


@pytest.mark.parametrize(("inner_gain", "expected"), [(100.0, [1, 2, 3]), (3.0, [3, 1, 2])])
def test_a_node_pays_for_its_closed_parent(inner_gain, expected):
    nodes, opened = tree((-1, 3), (0, 3), (1, 2), (0, 2))
    assert rank(nodes, np.array([0, 0, inner_gain, 2.0]), opened) == expected


@pytest.mark.parametrize(("may_fill", "expected"), [(True, [True, False, True]), (False, [True, False, False])])
def test_a_small_node_may_use_what_a_large_one_cannot(may_fill, expected):
    nodes, _ = tree((-1, 3), (0, 40), (0, 2))
    assert OpeningOrder.pack(nodes, 46, [1, 2], np.full(3, may_fill)).cut(23).tolist() == expected
