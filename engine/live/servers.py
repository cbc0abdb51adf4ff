"""Talks to servers on a thread apart, so that Stop and the time limit are heard whatever the network does."""

import queue
import threading
import time
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from typing import Any, TypeVar

from tallyroom.engine.live.address import Address
from tallyroom.engine.live.drivers import CONNECT_SECONDS, LINKS, Emit, Link
from tallyroom.engine.live.errors import PasswordNeeded, Rejected, ServerError, TimedOut
from tallyroom.engine.live.failures import explained, timed_out, unreachable
from tallyroom.engine.live.passwords import Passwords
from tallyroom.models.job import Job

T = TypeVar("T")

_POLL_SECONDS = 0.025
_SECONDS_TO_CANCEL = 2.0
# The server's own limit should come first: it leaves the connection fit for the next query.
_LATE_SECONDS = 1.0
_MOST_TRIES = 3


class Servers:
    """Keeps one idle connection to each server. Any thread may call."""

    def __init__(self, passwords: Passwords) -> None:
        self.passwords = passwords
        self._schemes: dict[Address, str] = {}
        self._lock = threading.Lock()
        self._idle: dict[Address, Link] = {}
        self._closed = False

    @contextmanager
    def visit(
        self, address: Address, job: Job, seconds: float, *, in_all: float | None = None, password: str | None = None
    ) -> Iterator["Visit"]:
        """A read-only transaction. `seconds` limits each wait for rows, and `in_all` a statement that goes on sending.

        A `password` is tried as it is: no other is looked up or asked for.
        """
        visit = Visit(self, address, job, seconds, in_all or seconds, password)
        try:
            yield visit
        finally:
            visit.end()

    def scheme_of(self, address: Address, job: Job) -> str:
        """The product that is really there."""
        if address not in self._schemes:
            with self.visit(address, job, CONNECT_SECONDS) as visit:
                self._schemes[address] = visit.link.scheme
        return self._schemes[address]

    def disconnect(self, address: Address) -> None:
        if link := self.take(address):
            link.close()

    def close(self) -> None:
        self._closed = True
        for address in list(self._idle):
            self.disconnect(address)

    def take(self, address: Address) -> Link | None:
        with self._lock:
            return self._idle.pop(address, None)

    def give_back(self, link: Link) -> None:
        with self._lock:
            if not self._closed and self._idle.setdefault(link.address, link) is link:
                return
        link.close()

    def check(self) -> None:
        if self._closed:
            raise ServerError("The workspace is closed.")


class Visit:
    """The transaction begins at first use, and again after a statement has failed."""

    def __init__(
        self, servers: Servers, address: Address, job: Job, seconds: float, in_all: float, password: str | None
    ) -> None:
        self._servers, self.address, self._job = servers, address, job
        self._seconds, self._in_all, self._password = seconds, in_all, password
        self._link: Link | None = None

    @property
    def link(self) -> Link:
        if not self._link and self._password is None and (idle := self._servers.take(self.address)):
            with suppress(ServerError):  # the server may have been restarted since
                self._begin(idle)
        return self._link or self._begin(self._log_in())

    def batches(self, sql: str) -> Generator[list[Any], None, None]:
        link = self.link
        return self._relay(lambda emit: link.fetch(sql, emit), self._seconds)

    def rows(self, sql: str) -> list[Any]:
        return [row for batch in self.batches(sql) for row in batch]

    def call(self, work: Callable[[Link], T]) -> T:
        link = self.link
        return self._result_of(lambda: work(link), self._in_all)

    def end(self) -> None:
        link, self._link = self._link, None
        if link:
            _apart(lambda: self._finish(link)).join(_SECONDS_TO_CANCEL)

    def _finish(self, link: Link) -> None:
        try:
            link.end()
        except Exception:
            link.close()
        else:
            self._servers.give_back(link)

    def _begin(self, link: Link) -> Link:
        self._link = link
        self._result_of(lambda: link.begin(self._in_all), CONNECT_SECONDS)
        return link

    def _log_in(self) -> Link:
        passwords, address = self._servers.passwords, self.address
        if self._password is not None:
            return self._connect(self._password)
        password, tries = passwords.of(address), 0
        while True:
            try:
                link = self._connect(password)
            except PasswordNeeded as refusal:
                may_ask = tries < _MOST_TRIES and passwords.ask
                password, tries = may_ask(address, str(refusal), self._job) if may_ask else None, tries + 1
                if password is None:
                    raise
            else:
                if tries and password:
                    passwords.keep(address, password)
                return link

    def _connect(self, password: str | None) -> Link:
        def connect(emit: Emit) -> None:
            link = LINKS[self.address.product.family](self.address, password or None)
            try:
                emit([link])
            except _Abandoned:
                link.close()

        ((link,),) = self._relay(connect, 2 * CONNECT_SECONDS, password)
        assert isinstance(link, Link)
        return link

    def _result_of(self, work: Callable[[], T], seconds: float) -> T:
        ((result,),) = self._relay(lambda emit: emit([work()]), seconds)
        return result  # type: ignore[no-any-return]

    def _relay(
        self, work: Callable[[Emit], None], seconds: float, password: str | None = None
    ) -> Generator[list[Any], None, None]:
        """What `work` emits. If that is not read to its end, the statement is cancelled and the connection dropped."""
        link, worker = self._link, _Worker(work)
        try:
            while True:
                item = self._next(worker, seconds)
                if not isinstance(item, list):
                    break
                yield item
        except BaseException:
            self._link = None
            worker.abandon(link)
            raise
        if item:
            error = explained(item, self.address, link, link.password if link else password, self._in_all)
            if link and not isinstance(error, Rejected | TimedOut):
                self._link = None
                link.close()
            self.end()
            raise error

    def _next(self, worker: "_Worker", seconds: float) -> list[Any] | Exception | None:
        deadline = time.monotonic() + seconds + _LATE_SECONDS
        while True:
            self._job.check()
            self._servers.check()
            with suppress(queue.Empty):
                return worker.items.get(timeout=_POLL_SECONDS)
            if time.monotonic() > deadline:
                raise timed_out(seconds) if self._link else unreachable(self.address, "no answer in time")


class _Abandoned(Exception):
    pass


class _Worker:
    def __init__(self, work: Callable[[Emit], None]) -> None:
        # So few that a reader who is slower than the server holds it back, and memory stays flat.
        self.items: queue.Queue[list[Any] | Exception | None] = queue.Queue(2)
        self._abandoned = threading.Event()
        self._thread = _apart(lambda: self._perform(work))

    def abandon(self, link: Link | None) -> None:
        self._abandoned.set()

        def cancel(link: Link) -> None:
            with suppress(Exception):
                link.cancel()
            self._thread.join()
            link.close()

        if link:
            _apart(lambda: cancel(link)).join(_SECONDS_TO_CANCEL)

    def _perform(self, work: Callable[[Emit], None]) -> None:
        outcome = None
        try:
            work(self._put)
        except Exception as error:
            outcome = error
        with suppress(_Abandoned):
            self._put(outcome)

    def _put(self, item: list[Any] | Exception | None) -> None:
        while not self._abandoned.is_set():
            with suppress(queue.Full):
                return self.items.put(item, timeout=_POLL_SECONDS)
        raise _Abandoned


def _apart(work: Callable[[], None]) -> threading.Thread:
    """A daemon, since a read from a server that has vanished can't be interrupted."""
    thread = threading.Thread(target=work, name="tallyroom-server", daemon=True)
    thread.start()
    return thread
