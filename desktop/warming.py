"""Imports that the first paint can do without. They are made off the UI thread, before they are needed."""

from importlib import import_module


def load_cards() -> None:
    for module in ("engine.sql.explain.figures", "desktop.cards.card"):
        import_module(f"tallyroom.{module}")
    import_module("tallyroom.desktop.results.chart").warm_up()


def load_pages() -> None:
    load_cards()
    for module in ("cards.behind", "sources.data_page", "dashboards.page"):
        import_module(f"tallyroom.desktop.{module}")
