import math
import random

import pytest

from tallyroom.models.interface import Search
from tallyroom.models.ollama_search import Step, Token, likeliest_replies


class Tree:
    """A model given as the chances of what follows each text. Where none are given, the reply ends."""

    def __init__(self, chances):
        self.chances, self.starts, self.steps = chances, [], 0

    def __call__(self, text, max_tokens):
        self.starts.append(text)
        for _ in range(max_tokens):
            following = sorted(self.chances.get(text, {None: 1}).items(), key=lambda pair: -pair[1])
            chosen, *others = (Token(piece, math.log(chance)) for piece, chance in following)
            self.steps += 1
            yield Step(chosen, tuple(others))
            text += chosen.text

    def replies(self, **settings):
        return [
            (reply.text, round(math.exp(reply.logprob), 3)) for reply in likeliest_replies(self, Search(**settings))
        ]


def test_a_sure_model_costs_one_request():
    tree = Tree({"": {"a": 0.999, "b": 0.001}})
    assert tree.replies(width=6) == [("a", 0.999)]
    assert tree.starts == [""]


def test_deviations_of_deviations_are_followed_best_first():
    tree = Tree({"": {"a": 0.5, "b": 0.45, "c": 0.05}, "a": {"1": 0.8, "2": 0.2}, "b": {"1": 0.6, "2": 0.4}})
    assert tree.replies(width=3) == [("a1", 0.4), ("b1", 0.27), ("b2", 0.18)]
    assert tree.starts == ["", "b", "b2"]


def test_an_objection_steers_the_search_but_is_not_in_the_logprob():
    tree = Tree({"": {"a": 0.5, "b": 0.4, "c": 0.1}})
    assert tree.replies(width=2, objection=lambda text: 3.0 * ("b" in text)) == [("a", 0.5), ("c", 0.1)]


def test_deviations_in_case_or_white_space_are_skipped():
    tree = Tree({"": {"a": 1}, "a": {" from": 0.4, " FROM": 0.3, "\n": 0.2, "from": 0.1}})
    assert tree.replies(width=4) == [("a from", 0.4)]
    assert tree.starts == [""]


def test_ending_early_is_a_deviation_that_needs_no_request():
    tree = Tree({"": {"a": 1}, "a": {"b": 0.7, None: 0.3}})
    assert tree.replies(width=2) == [("ab", 0.7), ("a", 0.3)]
    assert tree.starts == [""]


def test_a_reply_ends_once_it_is_complete():
    tree = Tree({"": {"a;": 1}, "a;": {" and so on": 1}})
    assert tree.replies(is_complete=lambda text: text.endswith(";")) == [("a;", 1)]
    assert tree.steps == 1


def test_a_branch_is_abandoned_as_soon_as_it_leaves_the_margin():
    tree = Tree({"": {"a": 0.6, "b": 0.4}, "b": {"1": 0.01}, "b1": {"2": 1}})
    assert tree.replies(width=2, margin=2) == [("a", 0.6)]
    assert tree.steps == 3


def test_a_reply_that_runs_into_the_limit_is_left_out():
    tree = Tree({"": {"a": 0.6, "b": 0.4}} | {"a" * n: {"a": 1} for n in range(1, 9)})
    assert tree.replies(width=2, max_tokens=4) == [("b", 0.4)]


def test_a_wide_search_finds_every_reply_within_the_margin():
    draw = random.Random(5)
    for _ in range(50):
        chances, leaves = {}, {"": 1.0}
        for _ in range(4):
            for text in leaves:
                chance = draw.uniform(0.15, 0.85)  # so that the model is unsure at every step
                chances[text] = {"x": chance, "y": 1 - chance}
            leaves = {text + piece: p * q for text, p in leaves.items() for piece, q in chances[text].items()}
        found = likeliest_replies(Tree(chances), Search(width=16, margin=2))
        expected = {text: math.log(p) for text, p in leaves.items() if p >= max(leaves.values()) / math.e**2}
        assert {reply.text: reply.logprob for reply in found} == pytest.approx(expected)
