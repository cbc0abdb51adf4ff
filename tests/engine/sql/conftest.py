from datetime import date, timedelta

import pytest

from tallyroom.engine import Workspace
from tests.scripted import ScriptedModel

BRANCHES = ["Harbour", "Old Town", "Riverside"]
BIKES = ["Cargo", "Folding", "Tandem", "Racer"]


def write_bike_hire(folder):
    """120 rentals, one every six days from 1 January 2024, by 4 of 5 clubs, and the 3 extras of 2 of them."""
    (folder / "clubs.csv").write_text(
        "Club ID,Name,Town,Members\n1,Early Birds,Málaga,40\n2,Hill Folk,Leeds,25\n3,Night Owls,Leeds,40\n"
        "4,Slow Spokes,New York,12\n5,Puddle Jumpers,Oslo,9\n",
        encoding="utf-8",
    )
    rows = [
        f'{n + 1},{date(2024, 1, 1) + timedelta(6 * n)},{n % 4 + 1},{BRANCHES[n % 3]},{BIKES[n % 4]},2,"${n + 1}.50"'
        for n in range(120)
    ]
    header = "Rental ID,Hired On,Club ID,Branch,Bike,Quantity,Takings ($)\n"
    (folder / "rentals.csv").write_text(header + "\n".join(rows) + "\n")
    (folder / "extras.csv").write_text("Extra ID,Rental ID,Extra\n1,1,Helmet\n2,1,Lock\n3,2,Lock\n4,,Map\n")
    return [folder / name for name in ("clubs.csv", "rentals.csv", "extras.csv")]


class Hire:
    def __init__(self, workspace, model):
        self.workspace, self.model = workspace, model

    def ask(self, question, *replies, conversation=None, today=date(2026, 2, 10)):
        self.model.will_reply(*replies)
        return self.workspace.ask(question, conversation, today=today)


@pytest.fixture(scope="package")
def _hire_workspace(tmp_path_factory):
    with Workspace() as workspace:
        for path in write_bike_hire(tmp_path_factory.mktemp("hire")):
            workspace.add(path)
        yield workspace


@pytest.fixture
def hire(_hire_workspace):
    """A bike hire's workspace, with a fresh scripted model and nothing taught."""
    _hire_workspace.use_model(model := ScriptedModel())
    yield Hire(_hire_workspace, model)
    knowledge = _hire_workspace.knowledge()
    for example in knowledge.examples:
        _hire_workspace.forget_example(example)
    for term in knowledge.terms:
        _hire_workspace.forget_term(term.name)
    for note in knowledge.column_notes:
        _hire_workspace.describe_column(note.table, note.column)
