"""Imports that the first paint can do without. They are made off the UI thread, before they are needed."""

import threading
from functools import cache
from importlib import import_module

_one_at_a_time = threading.Lock()


def load_engine() -> None:
    """Every worker waits for this before its first job.

    Python locks a module before its package. So a thread that imports one of sqlglot's modules, while another is part
    of the way through sqlglot, can get a deadlock error or a half-made module. These bring in the packages that several
    workers share and that import their own modules.
    """
    _load("engine.sql.pipeline", "engine.tools.statistics", "engine.sql.explain.figures")


def load_cards() -> None:
    load_engine()
    _load("desktop.cards.card", "desktop.cards.draft")


def load_pages() -> None:
    load_cards()
    _load("desktop.cards.behind", "desktop.sources.data_page", "desktop.dashboards.page")


@cache
def _load(*modules: str) -> None:
    with _one_at_a_time:
        for module in modules:
            import_module(f"tallyroom.{module}")
