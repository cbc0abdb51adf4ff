"""The embedded back end. llama.cpp runs in a child process, so that its crash is not the app's."""

import codecs
import contextlib
import itertools
import os
import pickle
import queue
import subprocess
import sys
import threading
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, Any

from tallyroom.models.beam import Move, Option, likeliest_replies
from tallyroom.models.chat_template import ChatTemplate
from tallyroom.models.errors import ModelError, PromptTooLong
from tallyroom.models.interface import Message, Reply, Search
from tallyroom.models.job import Job

_POLL_SECONDS = 0.05
_CHUNK_SECONDS = 0.7
"""The prompt is read in chunks of about this long, so that the processor is free soon after a Stop."""


class LlamaModel:
    def __init__(self, path: Path, name: str) -> None:
        self._path, self._name = path, name
        self._child: _Child | None = None
        self._described: tuple[int, ChatTemplate] | None = None
        self._chunk_tokens = 64

    @property
    def name(self) -> str:
        return self._name

    @property
    def context_tokens(self) -> int:
        return self._description(Job())[0]

    def load(self, job: Job) -> None:
        self._description(job)

    def stream(self, messages: Sequence[Message], job: Job, *, max_tokens: int = 256) -> Iterator[str]:
        options = self._read(messages, max_tokens, job)
        decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        for _ in range(max_tokens):
            if options[0].ends:
                return
            if piece := decoder.decode(options[0].piece):
                yield piece
            (options,) = self._call(job, "advance", [Move(0, options[0].token)])

    def replies(self, messages: Sequence[Message], search: Search, job: Job) -> list[Reply]:
        first = self._read(messages, search.max_tokens * search.width, job)
        job.report("Writing")
        return likeliest_replies(first, lambda moves: self._call(job, "advance", moves), search)

    def close(self) -> None:
        if self._child:
            self._child.kill()
        self._child = self._described = None

    def _description(self, job: Job) -> tuple[int, ChatTemplate]:
        if self._child and not self._child.alive:
            self.close()
            job.report("The model had stopped. Starting it again")
        if not self._described:
            if not self._path.is_file():
                raise ModelError(f"The model file {self._path} is missing. Choose a model again.")
            job.report("Loading the model")
            self._child = self._child or _Child(self._path)
            self._described = self._call(job, "describe")
        return self._described

    def _read(self, messages: Sequence[Message], reply_tokens: int, job: Job) -> list[Option]:
        context_tokens, template = self._description(job)
        cached, total = self._call(job, "begin", template.render(messages))
        if total + reply_tokens > context_tokens:
            raise PromptTooLong(
                f"The question and what goes with it need {total + reply_tokens:,} tokens, "
                f"and {self._name} has room for {context_tokens:,}."
            )
        read = cached
        while True:
            job.report("Reading the question", (read - cached) / (total - cached))
            started, count = time.monotonic(), self._chunk_tokens
            options: list[Option] | None = self._call(job, "read", count)
            if options:
                return options
            read += count
            fitting = count * _CHUNK_SECONDS / max(time.monotonic() - started, 1e-3)
            self._chunk_tokens = min(512, max(32, int(fitting) // 32 * 32))

    def _call(self, job: Job, method: str, *arguments: object) -> Any:
        assert self._child
        try:
            outcome = self._child.call(job, method, arguments)
        except _ChildDied as death:
            self.close()
            raise ModelError(
                "The model stopped unexpectedly, perhaps for lack of memory. Ask again, and it is started afresh.",
                str(death),
            ) from None
        if isinstance(outcome, ModelError):
            self.close()
            raise ModelError(f"Can't run {self._name}. {outcome}", outcome.details)
        return outcome


class _ChildDied(Exception):
    pass


class _Child:
    def __init__(self, path: Path) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "tallyroom.models.llama_process", str(path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # llama.cpp's log may quote the prompt
            # numpy's idle BLAS threads would compete with llama.cpp's. And on a busy computer, threads that
            # spin long for one another make a reply take minutes.
            env={"GOMP_SPINCOUNT": "5000", **os.environ, "OPENBLAS_NUM_THREADS": "1"},
        )
        self._numbers = itertools.count()
        self._replies: queue.SimpleQueue[tuple[int, Any] | None] = queue.SimpleQueue()
        self._reader = threading.Thread(target=self._receive, args=(self._process.stdout,), daemon=True)
        self._reader.start()

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def call(self, job: Job, method: str, arguments: tuple[object, ...]) -> Any:
        assert self._process.stdin
        number = next(self._numbers)
        with contextlib.suppress(OSError):  # a death shows as the end of the replies
            pickle.dump((number, method, arguments), self._process.stdin)
            self._process.stdin.flush()
        while True:
            job.check()
            try:
                reply = self._replies.get(timeout=_POLL_SECONDS)
            except queue.Empty:
                continue
            if reply is None:
                raise _ChildDied(f"llama.cpp ended with status {self._process.wait()}")
            if reply[0] == number:  # any other answers a call that was stopped
                return reply[1]

    def kill(self) -> None:
        self._process.kill()
        self._reader.join()
        with contextlib.suppress(OSError), self._process:  # closes the pipes and waits
            pass

    def _receive(self, stream: IO[bytes]) -> None:
        with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
            while True:
                self._replies.put(pickle.load(stream))
        self._replies.put(None)
