"""Two linked tables to ask about, with figures that can be checked by eye."""

import json
from datetime import date

from tallyroom.engine.tools.asker import ToolAsker
from tallyroom.models.job import Job

TODAY = date(2025, 12, 31)
FIELDS = {"Upper": ("Ridge", 30), "Lower": ("Ridge", 20), "Marsh": ("Valley", 10)}
# Upper picks the most in all, and mostly pears; plums lead everywhere else, and overall.
CRATES = {"Upper": (9, 1), "Lower": (1, 7), "Marsh": (1, 5)}


def write_farm(folder):
    lines = ["Picked,Field,Crop,Crates,Income,Expense,Bruised"]
    for month in range(24):
        for field, crates in CRATES.items():
            for crop, count in zip(("Pears", "Plums"), crates, strict=True):
                day = date(2024 + month // 12, month % 12 + 1, 1 if crop == "Pears" else 28)
                bruised = "true" if (month + count) % 3 == 0 else "false"
                lines.append(f"{day},{field},{crop},{count},{10.5 * count + month},{2.25 + month % 5},{bruised}")
    (folder / "harvest.csv").write_text("\n".join(lines))
    rows = (f"{name},{estate},{hectares}.5" for name, (estate, hectares) in FIELDS.items())
    (folder / "fields.csv").write_text("\n".join(["Field,Estate,Hectares", *rows]))
    return folder


class Farm:
    def __init__(self, workspace):
        self.workspace, self.conversation = workspace, workspace.new_conversation()

    def ask(self, question, job=None, **options):
        return self.workspace.ask(question, self.conversation, job, today=TODAY, **options)

    def call(self, question):
        """The tool, its arguments but for the date, and how many rows it was given."""
        answer = self.ask(question)
        assert answer.call, (answer.text, answer.details)
        call = json.loads(answer.call)
        call["arguments"].pop("date", None)
        return call["tool"], call["arguments"], len(self.workspace.sql(answer.sql).rows)

    def claims(self, question):
        with self.workspace._asking(Job(), TODAY) as asking:
            return ToolAsker(self.workspace.tools).claims(question, asking)
