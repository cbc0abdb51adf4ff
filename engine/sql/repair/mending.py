"""The repair passes, in order."""

from collections.abc import Callable

from sqlglot import exp

from tallyroom.engine.sql.link.schema import Tie
from tallyroom.engine.sql.repair.constants import fit_constants
from tallyroom.engine.sql.repair.dialect import speak_duckdb
from tallyroom.engine.sql.repair.grouping import complete_groups, move_aggregates
from tallyroom.engine.sql.repair.joins import join_missing_tables
from tallyroom.engine.sql.repair.names import Resolution, resolve_names
from tallyroom.engine.sql.repair.traps import exclude_nulls_from_not_in, narrow_only_the_part
from tallyroom.engine.sql.repair.tree import parse
from tallyroom.engine.sql.setting import Setting


def understand(sql: str, setting: Setting) -> tuple[exp.Query, Resolution] | None:
    """The query's tree, with real names and each aggregate in its proper clause."""
    if (tree := parse(sql)) is None:
        return None
    resolution = resolve_names(tree, setting.schema, list(setting.focus.shown), setting.question)
    move_aggregates(tree)
    return tree, resolution


def make_runnable(
    tree: exp.Query, setting: Setting, liking: Callable[[Tie], float] = lambda tie: 0.0
) -> tuple[exp.Query, list[tuple[str, str]]]:
    """A mended copy, and each constant that was taken for a differently spelled value."""
    tree = tree.copy()
    join_missing_tables(tree, setting.schema, liking)
    respelled = fit_constants(tree, setting.values, setting.question)
    speak_duckdb(tree)
    complete_groups(tree, setting.schema)
    exclude_nulls_from_not_in(tree)
    narrow_only_the_part(tree)
    return tree, respelled
