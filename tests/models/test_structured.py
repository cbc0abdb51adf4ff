import pytest

from tallyroom.models.errors import UnfitReply
from tallyroom.models.interface import Message
from tallyroom.models.job import Job
from tallyroom.models.llama import LlamaModel
from tallyroom.models.weighing import chances_of, spellings_of

CAPITAL = [Message("user", "What is the capital of France? Reply with one word.")]


@pytest.fixture(scope="module")
def llama(tiny_gguf):
    model = LlamaModel(tiny_gguf, "tiny")
    yield model
    model.close()


def test_a_reply_is_held_to_its_schema(llama):
    properties = {
        "city": {"type": "string", "maxLength": 20},
        "国家": {"enum": ["法国", "德国"]},
        "rivers": {"type": "integer", "minimum": 1, "maximum": 9},
    }

    filled = llama.fill(CAPITAL, {"type": "object", "properties": properties, "required": list(properties)}, Job())

    assert list(filled) == list(properties)
    assert "Paris" in filled["city"]


@pytest.mark.parametrize(("schema", "fitting"), [({"const": "only"}, ["only"]), ({"enum": [1, 12]}, [1, 12])])
def test_a_reply_need_not_be_an_object(llama, schema, fitting):
    assert llama.fill(CAPITAL, schema, Job()) in fitting


@pytest.mark.parametrize("schema", [{"type": "string", "minLength": 200}, {"type": "string", "pattern": "("}])
def test_a_form_that_cannot_be_filled_is_a_failure_that_leaves_the_model_loaded(llama, schema):
    with pytest.raises(UnfitReply):
        llama.fill(CAPITAL, schema, Job(), max_tokens=5)
    stages = []

    llama.load(Job(stages.append))
    assert not stages


def test_the_likeliest_option_wins_whatever_its_case_or_length(llama):
    options = ["rome", "The capital of France is Berlin", "The capital of France is Paris", "The capital of Spain"]

    chances = llama.weigh([Message("user", "What is the capital of France?")], options, Job())

    assert sum(chances) == pytest.approx(1)
    assert chances[2] > 0.8


def test_options_are_followed_only_while_they_are_alike():
    tokens = {"": {"sum": 0.4, "Sum": 0.2, "mean": 0.2}, "sum": {" up": 0.25}, "Sum": {" up": 0.5}}

    chances = chances_of(spellings_of(["sum", "sum up", "mean of all"]), lambda written, _: tokens[written])

    assert chances == pytest.approx([0.5, 0.25, 0.25])
