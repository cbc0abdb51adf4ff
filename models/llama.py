"""The embedded back end. llama.cpp runs in a child process, so that its crash is not the app's."""

import codecs
import contextlib
import math
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from tallyroom.models.beam import Option, Tokens, likeliest_replies
from tallyroom.models.chat_template import ChatTemplate
from tallyroom.models.child import Child, ChildDied
from tallyroom.models.errors import ModelError, PromptTooLong, UnfitReply
from tallyroom.models.interface import Message, Reply, Search
from tallyroom.models.job import Job
from tallyroom.models.saved_states import wipe_states
from tallyroom.models.structured import closed, parsed, too_long
from tallyroom.models.weighing import spellings_of

_CHUNK_SECONDS = 0.7
"""The prompt is read in chunks of about this long, so that the processor is free soon after a Stop."""
_SAVING_SECONDS = 2.0
_KIND_CHARACTERS = 200
"""Prompts that open with the same text of this length are of one kind."""
_COSTLY_RIVAL = 1.4
"""Where a step for several replies takes more than this many steps for one, the leader is not made to wait for them."""
_UNFINISHED = "\ue000unfinished\ue000"


class LlamaModel:
    def __init__(self, path: Path, name: str) -> None:
        self._path, self._name = path, name
        self._child: Child | None = None
        self._described: tuple[int, ChatTemplate] | None = None
        self._states: Path | None = None
        self._chunk_tokens = 64
        self._quickest_step = {"one": math.inf, "several": math.inf}

    @property
    def name(self) -> str:
        return self._name

    @property
    def context_tokens(self) -> int:
        return self._description(Job())[0]

    def load(self, job: Job) -> None:
        self._description(job)

    def stream(self, messages: Sequence[Message], job: Job, *, max_tokens: int = 256) -> Iterator[str]:
        self._read(*self._begin(messages, max_tokens, job), job)
        options = self._call(job, "options")
        written: Tokens = ()
        decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        for left in reversed(range(max_tokens)):
            if options[0].ends:
                return
            if piece := decoder.decode(options[0].piece):
                yield piece
            if left:
                (options,) = self._follow(job, [written := (*written, options[0].token)], ())

    def replies(self, messages: Sequence[Message], search: Search, job: Job) -> list[Reply]:
        self._read(*self._begin(messages, search.max_tokens * (search.width + (search.width > 1)), job), job)
        job.report("Writing")
        is_costly = _COSTLY_RIVAL * self._quickest_step["one"] < self._quickest_step["several"] < math.inf
        return likeliest_replies(self._call(job, "options"), partial(self._follow, job), search, leader_first=is_costly)

    def fill(self, messages: Sequence[Message], schema: Mapping[str, Any], job: Job, *, max_tokens: int = 256) -> Any:
        schema = closed(schema)
        read, total = self._begin(messages, max_tokens, job)
        pieces: list[bytes] = self._call(job, "hold_to", schema)
        if len(pieces) > max_tokens:
            raise too_long(max_tokens)
        self._read(read, total + len(pieces), job)
        job.report("Writing")
        while True:
            more, is_filled = self._call(job, "fill_on", max_tokens - len(pieces))
            pieces += more
            if is_filled:
                return parsed(b"".join(pieces).decode(errors="replace"), schema)
            if len(pieces) >= max_tokens:
                raise too_long(max_tokens)

    def weigh(self, messages: Sequence[Message], options: Sequence[str], job: Job) -> list[float]:
        spellings = spellings_of(options)
        self._read(*self._begin(messages, max(len(text.encode(errors="replace")) for text in spellings), job), job)
        return self._call(job, "weigh", spellings) or [1 / len(options)] * len(options)

    def read_ahead(self, messages: Sequence[Message], job: Job) -> None:
        with contextlib.suppress(PromptTooLong):  # the question itself will say so
            self._read(*self._begin(messages, 0, job, whole=False), job)
            self._call(job, "put_away")

    def keep_states_in(self, folder: Path | None) -> None:
        if folder != self._states and self._child:
            # What was read for one workspace must not be saved in another.
            self._tell("put_away")
            self._tell("forget")
            self._tell("keep_states_in", folder)
        self._states = folder

    def forget(self) -> None:
        self._tell("forget")
        if self._states:
            wipe_states(self._states)

    def close(self) -> None:
        if self._child and self._described and self._states:
            self._child.finish("put_away", _SAVING_SECONDS)
        self._kill()

    def _kill(self) -> None:
        if self._child:
            self._child.kill()
        self._child = self._described = None

    def _description(self, job: Job) -> tuple[int, ChatTemplate]:
        if self._child and not self._child.alive:
            self._kill()
            job.report("The model had stopped. Starting it again")
        if not self._described:
            if not self._path.is_file():
                raise ModelError(f"The model file {self._path} is missing. Choose a model again.")
            job.report("Loading the model")
            self._child = self._child or Child("tallyroom.models.llama_process", [str(self._path)], {})
            self._call(job, "keep_states_in", self._states)
            self._described = self._call(job, "describe")
        return self._described

    def _begin(self, messages: Sequence[Message], reply_tokens: int, job: Job, whole: bool = True) -> tuple[int, int]:
        context_tokens, template = self._description(job)
        if whole:
            text = template.render(messages)
        else:
            unfinished = replace(messages[-1], content=messages[-1].content + _UNFINISHED)
            text = template.render([*messages[:-1], unfinished]).rpartition(_UNFINISHED)[0]
        read, total = self._call(job, "begin", messages[0].content[:_KIND_CHARACTERS], text, whole)
        if total + reply_tokens > context_tokens:
            raise PromptTooLong(
                f"The question and what goes with it need {total + reply_tokens:,} tokens, "
                f"and {self._name} has room for {context_tokens:,}."
            )
        return read, total

    def _read(self, cached: int, total: int, job: Job) -> None:
        read = cached
        while read < total:
            job.report("Reading the question", (read - cached) / (total - cached))
            started, before = time.monotonic(), read
            read = self._call(job, "read", self._chunk_tokens)
            if read < total:
                fitting = (read - before) * _CHUNK_SECONDS / max(time.monotonic() - started, 1e-3)
                self._chunk_tokens = min(512, max(32, int(fitting) // 32 * 32))

    def _follow(self, job: Job, replies: Sequence[Tokens], forks: Sequence[Tokens]) -> list[list[Option]]:
        started = time.perf_counter()
        options: list[list[Option]] = self._call(job, "follow", replies, forks)
        kind = "one" if len(replies) == 1 else "several"
        self._quickest_step[kind] = min(self._quickest_step[kind], time.perf_counter() - started)
        return options

    def _tell(self, method: str, *arguments: object) -> None:
        """A call that a model which isn't running, or dies of it, has no need of."""
        if not self._described:
            self._kill()
            return
        with contextlib.suppress(ModelError):
            self._call(Job(), method, *arguments)

    def _call(self, job: Job, method: str, *arguments: object) -> Any:
        assert self._child
        try:
            outcome = self._child.call(job, method, arguments)
        except ChildDied as death:
            was_loaded = bool(self._described)
            self._kill()
            if death.lacks_instructions:
                raise ModelError(
                    "This copy of Tallyroom was compiled for a newer processor than this computer's. "
                    "Use a model in Ollama, or install Tallyroom from its source on this computer.",
                    str(death),
                ) from None
            raise ModelError(
                "The model stopped unexpectedly, perhaps for lack of memory. Ask again, and it is started afresh."
                if was_loaded
                else f"Can't load {self._name}. Its file may be damaged, or there may be too little memory for it.",
                str(death),
            ) from None
        if isinstance(outcome, UnfitReply):
            raise outcome
        if isinstance(outcome, ModelError):
            self._kill()
            raise ModelError(f"Can't run {self._name}. {outcome}", outcome.details)
        return outcome
