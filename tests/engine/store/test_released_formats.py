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
