"""Uses a workspace on a small disk of its own, which fills up. test_full_disk.py runs it."""

import os
import random
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tallyroom.desktop.export.files import export
from tallyroom.engine import Job, TallyroomError, Workspace
from tests.promises.traces import files_with

TOTAL = "SELECT sum(Crates) FROM harvest"


def fill(disk, leaving=0):
    (disk / "filler").unlink(missing_ok=True)
    with suppress(OSError), (disk / "filler").open("wb", buffering=0) as filler:
        while True:
            filler.write(bytes(1 << 16))
    os.truncate(disk / "filler", (disk / "filler").stat().st_size - leaving)


def held(workspace):
    answers = [workspace.answers(each) for each in workspace.conversations() if each.title]
    return workspace.tables(), workspace.sources.documents(), answers, workspace.run(TOTAL).rows


def main(disk, files):
    (files / "harvest.csv").write_text("Field,Crates\nUpper,10\nUppr,5\n")
    bits = random.Random(0).getrandbits
    (files / "large.csv").write_text("Key,Size\n" + "".join(f"{bits(63)},{n}\n" for n in range(60_000)))
    (files / "notes.txt").write_text("The zqcellar is locked at dusk.\n\n" * 20_000)
    with Workspace(disk / "workspace") as workspace:
        workspace.add(files / "harvest.csv")
        workspace.add_text("spare", "Name\tSize\nZqspare\t1\n")
        talk = workspace.new_conversation("Crates")
        saved = workspace.sql(TOTAL, talk)
        workspace.sql("FROM spare", talk)
        proposal = workspace.ask("Uppr should be Upper")
        workspace.new_conversation()
        before = held(workspace)

    fill(disk)
    with Workspace(disk / "workspace") as workspace:
        assert held(workspace) == before
        for attempt in (
            lambda: workspace.add(files / "large.csv"),
            lambda: workspace.add(files / "notes.txt"),
            lambda: workspace.add_text("pasted", "a\tb\n1\t2\n"),
            lambda: workspace.refresh("harvest.csv"),
            lambda: workspace.changes.apply(proposal, Job()),
            lambda: workspace.define("lot", "ten crates"),
            lambda: workspace.dashboards.create("Board"),
            lambda: export(workspace, [saved], disk / "out.xlsx"),
            lambda: export(workspace, [saved], disk / "out.csv"),
        ):
            with pytest.raises(TallyroomError, match=r"disk is full|No space left"):
                attempt()
            assert held(workspace) == before
        unsaved = workspace.sql(TOTAL, talk)
        assert unsaved.rows == ((15,),) and "not saved" in unsaved.notes[-1] and "disk is full" in unsaved.notes[-1]

        # With some room, a write begins and fails part of the way through.
        for room in (20_000, 400_000):
            fill(disk, room)
            for name in ("large.csv", "notes.txt"):
                with pytest.raises(TallyroomError, match=r"disk is full|No space left"):
                    workspace.add(files / name)
                assert held(workspace) == before

        # Removing a source is how a person makes room, so it must need none.
        fill(disk)
        workspace.remove("spare")
        assert files_with("Zqspare", disk / "workspace") == files_with("zqcellar", disk / "workspace") == []

        (disk / "filler").unlink()
        assert workspace.add(files / "large.csv").tables[0].row_count == 60_000
        assert workspace.answers(talk) == (saved,)
    assert [path.name for path in disk.iterdir()] == ["workspace"]


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
