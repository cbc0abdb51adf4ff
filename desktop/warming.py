"""Imports that the first paint can do without. They are made off the UI thread, before they are needed."""

import threading
from importlib import import_module

# Two threads that import modules which import each other can each be handed a half-made one.
_one_at_a_time = threading.RLock()


def load_cards() -> None:
    with _one_at_a_time:
        for module in ("engine.sql.explain.figures", "desktop.cards.card"):
            import_module(f"tallyroom.{module}")
        import_module("tallyroom.desktop.results.chart").warm_up()


def load_ollama() -> None:
    with _one_at_a_time:
        import_module("tallyroom.models.ollama_server")


def load_pages() -> None:
    load_cards()
    with _one_at_a_time:
        for module in ("cards.behind", "sources.data_page", "dashboards.page"):
            import_module(f"tallyroom.desktop.{module}")
