"""Dashboards: answers that are pinned side by side, and run again on current data."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace

from tallyroom.engine.answer import Answer
from tallyroom.engine.store.codec import dump_answer, load_answer
from tallyroom.engine.store.folder import WorkspaceError
from tallyroom.engine.store.records import Records, names_json
from tallyroom.models.job import Job


@dataclass(frozen=True)
class Pin:
    id: int
    answer: Answer
    wide: bool = False


@dataclass(frozen=True)
class Dashboard:
    id: int
    title: str
    pins: tuple[Pin, ...] = ()


class Dashboards:
    """A pin is a copy, so it outlives its conversation. It goes when a source that it came from is removed."""

    def __init__(
        self,
        records: Records,
        rerun: Callable[[Answer, Job], Answer],
        sources_of: Callable[[Answer], Collection[str]],
    ) -> None:
        self._records, self._rerun, self._sources_of = records, rerun, sources_of

    def all(self) -> tuple[Dashboard, ...]:
        return tuple(self.get(row[0]) for row in self._records.execute("SELECT id FROM dashboards ORDER BY id"))

    def get(self, dashboard: int) -> Dashboard:
        titles = self._records.execute("SELECT title FROM dashboards WHERE id = ?", dashboard)
        if not titles:
            raise WorkspaceError(f"There is no dashboard {dashboard} in this workspace.")
        rows = self._records.execute(
            "SELECT id, body, wide FROM pins WHERE dashboard = ? ORDER BY place, id", dashboard
        )
        pins = tuple(Pin(pin, load_answer(body, None), bool(wide)) for pin, body, wide in rows)
        return Dashboard(dashboard, titles[0][0], pins)

    def create(self, title: str) -> Dashboard:
        return self.get(
            self._records.execute("INSERT INTO dashboards (title) VALUES (?) RETURNING id", _title(title))[0][0]
        )

    def rename(self, dashboard: int, title: str) -> None:
        self._records.execute("UPDATE dashboards SET title = ? WHERE id = ?", _title(title), dashboard)

    def delete(self, dashboard: int) -> None:
        self._records.erase(("DELETE FROM dashboards WHERE id = ?", dashboard))

    def pin(self, dashboard: int, answer: Answer) -> Pin:
        if answer.kind not in ("table", "statistics", "documents") or answer.change:
            raise WorkspaceError("Only an answer with a result can be pinned.")
        self.get(dashboard)
        rows = self._records.execute(
            "INSERT INTO pins (dashboard, place, sources, body) "
            "VALUES (?, (SELECT coalesce(max(place), 0) + 1 FROM pins), ?, ?) RETURNING id",
            *(dashboard, names_json(self._sources_of(answer)), dump_answer(answer)),
        )
        return Pin(rows[0][0], replace(answer, id=None))

    def unpin(self, pin: int) -> None:
        self._records.erase(("DELETE FROM pins WHERE id = ?", pin))

    def arrange(self, dashboard: int, pins: Sequence[int]) -> None:
        """Put the pins in this order. Any that are not named go last."""
        self._records.execute(
            "UPDATE pins SET place = coalesce((SELECT key FROM json_each(?) WHERE value = pins.id), ? + place) "
            "WHERE dashboard = ?",
            *(str([*map(int, pins)]), len(pins), dashboard),
        )

    def set_wide(self, pin: int, wide: bool) -> None:
        self._records.execute("UPDATE pins SET wide = ? WHERE id = ?", wide, pin)

    def refresh(self, dashboard: int, job: Job | None = None) -> Dashboard:
        """Run every pin again, with no model. One that fails is returned as an error, and stays stored as it was."""
        job, before = job or Job(), self.get(dashboard)
        pins = []
        for number, pin in enumerate(before.pins):
            job.report("Refreshing the dashboard", number / len(before.pins))
            answer = self._rerun(pin.answer, job)
            if answer.kind in ("table", "statistics", "documents"):
                self._records.execute("UPDATE pins SET body = ? WHERE id = ?", dump_answer(answer), pin.id)
            pins.append(replace(pin, answer=answer))
        return replace(before, pins=tuple(pins))


def _title(title: str) -> str:
    if not title.strip():
        raise WorkspaceError("A dashboard needs a name.")
    return title.strip()
