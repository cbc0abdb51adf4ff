import pytest

from tallyroom.engine import Workspace
from tallyroom.models.errors import Cancelled
from tallyroom.models.job import Job
from tests.engine.tools.farm import write_farm

BEST_FIELD = "SELECT field FROM harvest GROUP BY field ORDER BY sum(crates) DESC LIMIT 1"
BEST_CROP = "SELECT crop FROM harvest GROUP BY crop ORDER BY sum(crates) DESC LIMIT 1"
TWO_STEPS = "Find the field with the most crates, then its top crop by crates"


def test_several_questions_are_all_answered(farm, model):
    model.will_reply("SELECT crop, sum(crates) FROM harvest GROUP BY crop", BEST_FIELD)

    answer = farm.ask("Total crates by crop, and which field has the most crates?")

    assert [set(part.rows) for part in answer.parts] == [{("Pears", 264), ("Plums", 312)}, {("Upper",)}]
    assert "Pears" in answer.text and "Upper" in answer.text


@pytest.mark.parametrize(
    "question",
    [
        TWO_STEPS,
        "Which field has the most crates? What is the top crop by crates in that field?",
        "先找出 crates 最多的 field，再看它 crates 最多的 crop",
    ],
)
def test_a_step_is_narrowed_by_reference_with_no_model_call_between_steps(farm, model, question):
    model.will_reply(BEST_FIELD, BEST_CROP)
    seen = []

    answer = farm.ask(question, Job(lambda progress: seen.append((progress, len(model.prompts)))))

    assert answer.rows == (("Pears",),) and "Upper" in answer.text
    steps = [([bool(part.text) for part in p.partial.parts], calls) for p, calls in seen if p.stage.startswith("Step")]
    assert steps == [([False, False], 2), ([True, False], 2)]
    assert "Upper" not in model.messages[1][-1].content


def test_a_reference_crosses_a_link_without_repeating_rows(farm, model):
    model.will_reply("SELECT estate FROM fields ORDER BY hectares DESC LIMIT 1", "SELECT sum(crates) FROM harvest")

    answer = farm.ask("Find the estate with the largest hectares, then the total crates there")

    assert answer.rows == ((24 * (10 + 8),),)


def test_a_statistic_on_the_best_of_something_finds_it_first(farm, model):
    model.will_reply(BEST_FIELD)

    answer = farm.ask("Variance of income for the field with the most crates")

    assert answer.kind == "statistics" and "Field is Upper" in answer.reading
    assert [part.title for part in answer.parts] == ["Find the field with the most crates", "Variance of income"]


def test_a_failed_step_is_planned_again_from_what_was_found(farm, model):
    again = "Total crates for Upper"
    model.will_reply(BEST_FIELD, "Missing: haul", f'{{"question": "{again}"}}')
    model.will_reply("SELECT sum(crates) FROM harvest WHERE field = 'Upper'")

    answer = farm.ask("Find the field with the most crates, then its haul")

    assert "→ Upper" in model.prompts[2] and "haul" in model.prompts[2]
    assert answer.rows == ((240,),) and not answer.confident and again in answer.notes[0]


def test_a_share_of_the_whole_is_never_narrowed_to_a_share_of_itself(farm, model):
    share = "SELECT sum(crates) FILTER (field = 'Upper') / sum(crates) FROM harvest"
    model.will_reply(BEST_FIELD, share)

    answer = farm.ask("Find the field with the most crates, then its percentage of all crates")

    assert answer.rows[0][0] == pytest.approx(240 / 576)
    assert "Upper's percentage of all crates" in answer.notes[0]


def test_a_step_that_is_planned_again_may_not_repeat_an_earlier_one(farm, model):
    model.will_reply(BEST_FIELD, "Missing: haul", *['{"question": "Which field has the most crates?"}', BEST_FIELD] * 2)

    answer = farm.ask("Find the field with the most crates, then its haul")

    assert answer.kind == "declined" and "haul" in answer.text


def test_planning_again_is_bounded(farm, model):
    model.will_reply(BEST_FIELD, "Missing: haul", *['{"question": "The haul"}', "Missing: haul"] * 2)

    answer = farm.ask("Find the field with the most crates, then its haul")

    assert answer.kind == "declined" and answer.parts[0].rows == (("Upper",),)
    assert len(model.prompts) == 6


def test_nothing_is_computed_for_everyone_when_the_first_step_finds_no_one(farm, model):
    model.will_reply("Missing: frost", "SELECT sum(crates) FROM harvest")

    answer = farm.ask("Find the field with the worst frost, then its total crates")

    assert answer.kind == "declined" and not answer.rows and "frost" in answer.text


def test_a_plan_stops_between_steps(farm, model):
    model.will_reply(BEST_FIELD, BEST_CROP)
    job = Job(lambda progress: progress.stage == "Step 2 of 2" and job.stop())

    with pytest.raises(Cancelled):
        farm.ask(TWO_STEPS, job)


def test_too_many_steps_are_refused_at_once(farm):
    assert "the limit is 8" in farm.ask("; ".join(["variance of income"] * 9)).text


def test_the_model_splits_a_forced_plan(farm, model):
    model.will_reply('{"steps": ["Find the field with the most crates", "Top crop by crates in that field"]}')
    model.will_reply(BEST_FIELD, BEST_CROP)

    assert farm.ask("/plan the busiest field's main crop").rows == (("Pears",),)


def test_a_saved_plan_follows_new_data_with_no_model(model, tmp_path):
    with Workspace(model=model) as workspace:
        source = workspace.add(write_farm(tmp_path))
        model.will_reply(BEST_FIELD, BEST_CROP)
        answer = workspace.ask(TWO_STEPS)
        with (tmp_path / "harvest.csv").open("a") as file:
            file.write("\n2025-12-29,Marsh,Plums,500,1.5,1.5,false")
        workspace.refresh(source.name)

        assert [part.rows for part in workspace.rerun(answer).parts] == [(("Marsh",),), (("Plums",),)]
