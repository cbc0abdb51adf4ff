"""A few of the kills that tests/benchmarks/kills.py makes by the hundred."""

import pytest

from tests.promises.killing import Trials, steps


@pytest.fixture(scope="module")
def trials(tmp_path_factory):
    return Trials(tmp_path_factory.mktemp("kills"))


@pytest.mark.parametrize(("stage", "operation"), [("importing", 24), ("indexing", 4), ("answering", 3)])
def test_a_kill_loses_nothing_that_had_finished(trials, tmp_path, stage, operation):
    finished = trials.kill(stage, operation=operation)
    assert finished < len(steps(stage, tmp_path)), "the kill came too late to show anything"
