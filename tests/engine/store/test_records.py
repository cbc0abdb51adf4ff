import math
import sqlite3
import stat
import sys
from contextlib import closing
from dataclasses import replace
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from uuid import UUID

import pytest

from tallyroom.engine import Answer, Chart, Choice, Workspace
from tallyroom.engine.store import migrations
from tallyroom.engine.store.codec import dump_answer, load_answer
from tallyroom.engine.workspace import WorkspaceError, WorkspaceInUse


def test_every_value_comes_back_exactly():
    row = (
        *(None, True, 2**100, 0.1, math.inf, Decimal("1204.50"), "销售\0", b"\x00\xff", UUID(int=7)),
        *(date(2025, 1, 31), datetime(2025, 1, 31, 1, 2, 3, 4, UTC), time(23, 59), timedelta(-3, 5, 7)),
        *([Decimal(1), [None]], {"decimal": "not one", 2: (date.min,)}),
    )
    answer = Answer("table", "Text", rows=(row,), chart=Chart("bar", 0, (1, 2)), choices=(Choice("a", "b", "c"),))
    assert repr(load_answer(dump_answer(answer), 5)) == repr(replace(answer, id=5))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no permission bits")
def test_only_the_owner_can_read_a_workspace(tmp_path):
    (tmp_path / "empty").mkdir(mode=0o755)
    for folder in (tmp_path / "new", tmp_path / "empty"):
        Workspace(folder).close()
        assert [stat.S_IMODE(path.stat().st_mode) & 0o077 for path in (folder, *folder.iterdir())] == [0, 0, 0, 0]


def test_a_second_copy_is_turned_away_until_the_first_closes(tmp_path, monkeypatch):
    monkeypatch.setattr("tallyroom.engine.store.folder._SECONDS_TO_WAIT", 0)
    with Workspace(tmp_path) as first:
        with pytest.raises(WorkspaceInUse, match="another copy of Tallyroom"):
            Workspace(tmp_path)
        first.set_setting("theme", {"dark": True})
    with Workspace(tmp_path) as second:
        assert second.setting("theme") == {"dark": True}


def test_a_folder_of_the_persons_own_is_never_taken_for_a_part_of_the_workspace(tmp_path):
    (tmp_path / "tables").mkdir()
    (tmp_path / "tables" / "mine.csv").write_text("a\n1\n")
    for _ in range(2):
        with pytest.raises(WorkspaceError, match='"tables" that Tallyroom did not make'):
            Workspace(tmp_path)
    assert [path.name for path in tmp_path.rglob("*")] == ["tables", "mine.csv"]


def test_no_workspace_is_imported_with_the_folder_that_holds_it(tmp_path):
    (tmp_path / "mine.csv").write_text("a\n1\n")
    with Workspace(tmp_path / "other") as other:
        other.add_text("pasted", "b\n2\n")
    with Workspace(tmp_path) as workspace:
        assert [table.name for table in workspace.add(tmp_path).tables] == ["mine"]
        workspace.new_conversation("Later")
        assert workspace.sources.changed() == ()


def test_a_newer_format_is_refused_and_left_alone(tmp_path):
    Workspace(tmp_path).close()
    file = tmp_path / "workspace.sqlite"
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA user_version = 99")
    before = file.read_bytes()
    for _ in range(2):
        with pytest.raises(WorkspaceError, match=r"newer Tallyroom \(format 99"):
            Workspace(tmp_path)
    assert file.read_bytes() == before


def test_a_migration_that_fails_changes_nothing_and_one_that_works_runs_once(tmp_path, monkeypatch):
    with Workspace(tmp_path) as workspace:
        workspace.define("profit", "revenue minus cost")
    step = max(migrations.MIGRATIONS) + 1
    monkeypatch.setitem(migrations.MIGRATIONS, step, "DELETE FROM terms; SELECT no_such_function()")
    with pytest.raises(WorkspaceError):
        Workspace(tmp_path)
    monkeypatch.setitem(migrations.MIGRATIONS, step, "UPDATE terms SET meaning = meaning || '!'")
    Workspace(tmp_path).close()
    with Workspace(tmp_path) as workspace:
        assert workspace.knowledge().terms[0].meaning == "revenue minus cost!"


def test_a_file_that_is_not_ours_is_named_and_left_alone(tmp_path):
    file = tmp_path / "workspace.sqlite"
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("CREATE TABLE theirs (a)")
    with pytest.raises(WorkspaceError, match="did not make"):
        Workspace(tmp_path)
    file.write_text("not a database, but long enough to be looked at")
    with pytest.raises(WorkspaceError, match=r"workspace\.sqlite"):
        Workspace(tmp_path)
    with pytest.raises(WorkspaceError, match="belongs to a file"):
        Workspace(file)
    assert file.read_text().startswith("not a database")


def test_a_deleted_conversation_leaves_no_trace(tmp_path):
    with Workspace(tmp_path) as workspace:
        kept, deleted = workspace.new_conversation(), workspace.new_conversation("zqtitle")
        for _ in range(10):
            workspace.sql("SELECT 'zq' || 'secret' FROM range(300)", deleted)
            workspace.sql("SELECT 'harmless'", kept)
        assert b"zqsecret" in (tmp_path / "workspace.sqlite").read_bytes()
        workspace.delete_conversation(deleted)
        assert not any(b"zq" in path.read_bytes() for path in tmp_path.rglob("*.sqlite*"))
        assert len(workspace.answers(kept)) == 10
