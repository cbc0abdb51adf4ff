"""Each archive is a workspace as a release saved it. Add one for each new format, and never make one again."""

import shutil
from datetime import date
from decimal import Decimal
from pathlib import Path

from tallyroom.engine import Chart, Job, Workspace
from tallyroom.engine.knowledge import ColumnNote, Example, Knowledge, Term

BY_DAY = "SELECT Day, Revenue FROM sales ORDER BY Day"
ROWS = ((date(2025, 2, 1), Decimal("100.10")), (date(2025, 4, 3), Decimal("200.20")), (date(2025, 4, 5), Decimal(50)))


def test_a_workspace_of_format_1_opens_whole(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("format-1.zip"), tmp_path)
    with Workspace(tmp_path) as workspace:
        catalog = workspace.sources.catalog()
        assert [(link.table, link.parent) for link in catalog.links] == [("sales", "regions")]
        assert catalog.table("regions").column("Manager").hidden
        assert "total" in [row.reason for row in workspace.sources.preview("sales").set_aside]
        assert workspace.sql(BY_DAY).rows == ROWS

        (conversation,) = workspace.conversations()
        lesson, by_day, empty = workspace.answers(conversation)
        assert (conversation.title, lesson.kind) == ("First quarter", "chat")
        assert (by_day.rows, by_day.units, by_day.chart) == (ROWS, ("", "$"), Chart("line", 0, (1,)))
        assert workspace.choose(empty, empty.choices[0]).rows == ((Decimal("350.30"),),)

        assert (workspace.model_name, workspace.setting("theme")) == ("smollm2-1.7b", "dark")
        assert workspace.knowledge() == Knowledge(
            (Term("takings", "Revenue times 2"),),
            (ColumnNote("sales", "Revenue", "before tax", ("turnover",)),),
            (Example("Revenue by day", BY_DAY, "2025-06-01", id=1),),
        )

        # The choice of day before month is stored too, so reading the source again gives the same dates.
        workspace.sources.refresh("sales", Job())
        assert workspace.sql(BY_DAY).rows == ROWS


def test_a_workspace_of_format_2_opens_whole(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("format-2.zip"), tmp_path)
    with Workspace(tmp_path) as workspace:
        (conversation,) = workspace.conversations()
        cited, summary, proposal, _, by_field = workspace.answers(conversation)
        (citation,) = cited.citations
        assert (citation.source, citation.marked) == ("bill.md", ("The supplier is Marrowgate.",))
        assert "Who is the supplier?" in workspace.prompts(cited)[0]
        assert workspace.library.search("supplier", Job()).hits[0].passage.text == citation.quote
        assert (summary.kind, summary.rows[0][:2]) == ("statistics", (4, 6))

        (board,) = workspace.dashboards.all()
        pins = workspace.dashboards.refresh(board.id).pins
        assert [(pin.answer.rows[0][:2], pin.wide) for pin in pins] == [(("Upper", 15), True), ((4, 6), False)]
        assert by_field.chart == Chart("bar", 0, (1,))

        assert workspace.run("FROM bills").rows == (("bill.md", "Marrowgate Ltd", Decimal("95.50")),)
        assert workspace.extractions.sheet("bills").rows[0].cells[1].citation.marked == ("$95.50",)

        workspace.changes.undo(workspace.changes.applied(proposal), Job())
        assert workspace.run("SELECT Crates FROM harvest WHERE Field = 'Uppr'").rows == ((5,),)
        workspace.refresh("Pickers")
        assert workspace.run("SELECT sum(Hours) FROM Pickers").rows == ((11,),)

        workspace.remove("bill.md")
        assert cited not in workspace.answers(conversation) and workspace.run("FROM bills").rows == ()
