"""The workspace's database servers: connecting to them, copying from them, and their passwords."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from tallyroom.engine.live.address import Address, Wanted, address_of, read_url
from tallyroom.engine.live.errors import PasswordNeeded, ServerError
from tallyroom.engine.sql.runner import Runner
from tallyroom.engine.tables.quoting import listed, shown
from tallyroom.engine.tables.records import Built, Source, SourceError
from tallyroom.engine.tables.sources import Sources
from tallyroom.models.job import Job

if TYPE_CHECKING:
    from tallyroom.engine.live.passwords import Ask, Passwords
    from tallyroom.engine.live.reflecting import Listing, Place

__all__ = ["KIND", "Address", "Databases", "PasswordNeeded", "ServerError"]

KIND = "server"
"""The `Source.kind` of a database server."""
MOST_TABLES = 5_000


class Databases:
    """Calls that take a job talk to the server. They raise ServerError, SourceError or Cancelled, and then change
    nothing. SQLAlchemy and the drivers are imported at first use."""

    def __init__(self, sources: Sources, runner: Runner, *, store_passwords: bool = True) -> None:
        """`store_passwords` is false for a workspace that will be gone at the end."""
        self._sources, self._runner = sources, runner
        runner.passwords.may_store = store_passwords
        sources.refresh_with(KIND, self._refresh)

    @property
    def _passwords(self) -> "Passwords":
        return self._runner.passwords

    def ask_passwords_with(self, ask: "Ask | None") -> None:
        """Without this, a missing or wrong password raises PasswordNeeded."""
        self._passwords.ask = ask

    def test(self, address: Address, password: str | None, job: Job) -> "Listing":
        """Connect, and list the schemas and tables. Nothing is kept. With no password, a known one is tried."""
        from tallyroom.engine.live.reflecting import listing

        job.report(f"Connecting to {address.place}")
        password = (self._passwords.of(address) or "") if password is None else password
        try:
            with self._runner.servers.visit(address, job, address.catalogue_seconds, password=password) as visit:
                return visit.call(listing)
        finally:
            self._runner.servers.disconnect(address)

    def connect(
        self,
        address: Address | str,
        job: Job,
        *,
        password: str | None = None,
        tables: Sequence["Place"] | None = None,
        copy: bool = False,
    ) -> Source:
        """Add a server's tables, each given as (schema, name); by default those that the URL chooses.

        A server that is a source already gets these tables in place of its own, and stays as it is if none are chosen.
        """
        wanted, in_url = read_url(address) if isinstance(address, str) else (Wanted(address, (), ()), None)
        address, password = wanted.address, in_url if password is None else password
        known = next((s for s in self._all() if self.address(s.name).account == address.account), None)
        is_new = not known or tables is not None or wanted.schemas or wanted.tables or copy
        if known and not is_new and self.address(known.name) == address:
            if password is not None:
                self._passwords.keep(address, password, store=False)  # it has not been tried
            return known
        job.report(f"Connecting to {address.place}")
        had_password = self._passwords.of(address) is not None  # perhaps for another workspace
        try:
            places = self._chosen(wanted, password, job, tables if is_new or not known else _places(known, "tables"))
            if password is not None:
                self._passwords.keep(address, password)
            name = known.name if known else self._sources.unused_name(address.database or address.host)
            copied = places if copy else _places(known, "copied") if known else []
            return self._put(name, address, places, copied, job, again=places if copy else None)
        except BaseException:
            if not known and not had_password:
                self._passwords.forget(address)
            raise

    def copy(self, source: str, job: Job, tables: Iterable[str] | None = None) -> Source:
        """Copy these tables, or all, into the workspace, or bring their copies up to date. Questions then use them."""
        found = self._source(source)
        chosen = self._places_of(found, tables)
        return self._change(found, [*_places(found, "copied"), *chosen], job, again=chosen)

    def make_live(self, source: str, job: Job, tables: Iterable[str] | None = None) -> Source:
        """Delete the copies of these tables, or of all. Questions go to the server again."""
        found = self._source(source)
        chosen = self._places_of(found, tables)
        return self._change(found, [place for place in _places(found, "copied") if place not in chosen], job, again=())

    def address(self, source: str) -> Address:
        return address_of(self._source(source).details["url"])

    def forget(self, source: str) -> None:
        """Drop the password and the connection of a source that is about to be removed. Any other is left alone."""
        for found in self._all():
            if found.name.lower() == source.lower():
                self._runner.servers.disconnect(self.address(source))
                self._passwords.forget(self.address(source))

    def _chosen(
        self, wanted: Wanted, password: str | None, job: Job, tables: Sequence["Place"] | None
    ) -> list["Place"]:
        from tallyroom.engine.live.reflecting import listing

        address = wanted.address
        with self._runner.servers.visit(address, job, address.catalogue_seconds, password=password) as visit:
            if tables is None:
                schemas = wanted.schemas or (None if any("." in name for name in wanted.tables) else ())
                found = visit.call(lambda link: listing(link, schemas)).schemas
                tables = _among([(schema, name) for schema, names in found.items() for name in names], wanted)
            else:
                visit.call(lambda link: None)
        if not tables:
            raise SourceError(f"There are no tables to add at {address.place}. Check the database and the schema.")
        if len(tables) > MOST_TABLES:
            raise SourceError(f"That is {len(tables):,} tables; the limit is {MOST_TABLES:,}. Choose fewer.")
        return list(dict.fromkeys(tables))

    def _refresh(self, source: Source, job: Job) -> Source:
        return self._change(source, _places(source, "copied"), job, again=_places(source, "tables"))

    def _change(self, source: Source, copied: list["Place"], job: Job, again: Collection["Place"]) -> Source:
        return self._put(source.name, self.address(source.name), _places(source, "tables"), copied, job, again)

    def _put(
        self,
        name: str,
        address: Address,
        places: list["Place"],
        copied: list["Place"],
        job: Job,
        again: Collection["Place"] | None,
    ) -> Source:
        """Tables that are not read `again`, and stay what they were, are carried over. None: every live one is read."""
        from tallyroom.engine.live.building import Builder, place_of

        copies, fresh = set(places) & set(copied), set(places) - set(copied) if again is None else set(again)

        def build(path: Path) -> Built:
            before = next((source.tables for source in self._all() if source.name == name), ())
            # A copy that the person has changed is read again, so that the changes can still be undone.
            changed = {change.table for change in self._sources.changes()}
            kept = {
                place
                for table in before
                if (place := place_of(table)) not in fresh
                and table.live != (place in copies)
                and table.name not in changed
                and table.remote[0] == address.url
                and table.database.exists()
            }
            built = Builder(self._runner.servers, address, job).build(path, places, copies, before, kept)
            return replace(
                built,
                details={
                    "url": address.url,
                    "tables": list(map(list, places)),
                    "copied": list(map(list, sorted(copies))),
                },
            )

        return self._sources.put(name, KIND, build, job)

    def _all(self) -> list[Source]:
        return [source for source in self._sources.all() if source.kind == KIND]

    def _source(self, name: str) -> Source:
        for source in self._all():
            if source.name.lower() == name.lower():
                return source
        raise SourceError(f"There is no database server named {shown(name)} among the sources.")

    def _places_of(self, source: Source, tables: Iterable[str] | None) -> list["Place"]:
        places = {table.name.lower(): (table.remote[1], table.remote[2]) for table in source.tables}
        names = list(places) if tables is None else [tables] if isinstance(tables, str) else list(tables)
        if unknown := [shown(name) for name in names if name.lower() not in places]:
            raise SourceError(f"{source.name} has no table named {listed(unknown)}.")
        return [places[name.lower()] for name in names]


def _places(source: Source, which: str) -> list["Place"]:
    return [(schema, name) for schema, name in source.details[which]]


def _among(places: list["Place"], wanted: Wanted) -> list["Place"]:
    def names(place: "Place") -> set[str]:
        return {place[1].lower(), ".".join(place).lower()}

    schemas, there = {schema.lower() for schema, _ in places}, {name for place in places for name in names(place)}
    missing = [name for name in wanted.schemas if name.lower() not in schemas]
    missing += [name for name in wanted.tables if name.lower() not in there]
    if missing:
        raise SourceError(f"Found nothing named {listed(list(map(shown, missing)))} at {wanted.address.place}.")
    asked = {name.lower() for name in wanted.tables}
    return [place for place in places if not asked or names(place) & asked]
