"""The back end for a model that an Ollama on this computer runs."""

import contextlib
import math
import re
from collections.abc import Generator, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from tallyroom.models.errors import ModelError, PromptTooLong
from tallyroom.models.interface import Message, Reply, Search
from tallyroom.models.job import Job
from tallyroom.models.ollama_search import Step, Token, likeliest_replies
from tallyroom.models.ollama_server import Json, OllamaServer, is_cloud
from tallyroom.models.saved_states import wipe_states
from tallyroom.models.structured import closed, parsed, too_long
from tallyroom.models.weighing import chances_of, spellings_of

_MAX_CONTEXT_TOKENS = 8192
_ALTERNATIVES = 5
_MOST_ALTERNATIVES = 20
_LAYOUT_ALLOWANCE = 2
"""Ollama lets a model indent its JSON, which takes up to this many times the tokens."""
# Ollama does not say which tokens are a model's control tokens; these are the spellings in use.
_CONTROL_TOKEN = re.compile(r"<[|｜][^<>\s]+[|｜]>|</s>|<(?:start|end)_of_turn>|<eos>|\[/?INST\]")
_BROKEN_CHARACTER = "\ufffd"


class OllamaModel:
    def __init__(self, name: str, address: str | None = None) -> None:
        if not name:
            raise ModelError('Name the model after "ollama:", as "ollama list" shows it.')
        self._tag = name.removesuffix(":local")
        self._server = OllamaServer(address)
        self._context_tokens: int | None = None
        self._states: Path | None = None
        self._holds_prompts = False
        self._refuse_cloud({})

    @property
    def name(self) -> str:
        return f"ollama:{self._tag}"

    @property
    def context_tokens(self) -> int:
        return self._context(Job())

    def load(self, job: Job) -> None:
        job.report("Loading the model")
        list(self._post("/api/chat", {"messages": []}, 1, job))

    def stream(self, messages: Sequence[Message], job: Job, *, max_tokens: int = 256) -> Iterator[str]:
        with contextlib.closing(self._written("/api/chat", {"messages": _turns(messages)}, max_tokens, job)) as lines:
            yield from filter(None, map(_text_of, lines))

    def replies(self, messages: Sequence[Message], search: Search, job: Job) -> list[Reply]:
        chat = {"messages": _turns(messages)}
        weighing = {"logprobs": True, "top_logprobs": _ALTERNATIVES if search.width > 1 else 0}
        thought = False

        rendered_prompt = cache(lambda: self._rendered(chat, job))

        def continue_from(start: str, max_tokens: int) -> Generator[Step, None, None]:
            nonlocal thought
            job.report("Weighing other readings" if start else "Writing")
            if not start:
                lines = self._written("/api/chat", chat | weighing, max_tokens, job)
            elif not thought and (prompt := rendered_prompt()):
                lines = self._written(
                    "/api/generate", {"prompt": prompt + start, "raw": True, **weighing}, max_tokens, job
                )
            else:
                return
            with contextlib.closing(lines):
                for line in lines:
                    # Some models think though told not to, and their reply can't be continued without that.
                    if line.get("message", {}).get("thinking"):
                        thought = True
                    else:
                        yield from _steps_in(line)

        return likeliest_replies(continue_from, search)

    def fill(self, messages: Sequence[Message], schema: Mapping[str, Any], job: Job, *, max_tokens: int = 256) -> Any:
        schema = closed(schema)
        job.report("Writing")
        chat = {"messages": _turns(messages), "format": schema}
        lines = list(self._written("/api/chat", chat, max_tokens * _LAYOUT_ALLOWANCE, job))
        if lines[-1].get("done_reason") == "length":
            raise too_long(max_tokens)
        return parsed("".join(map(_text_of, lines)), schema)

    def weigh(self, messages: Sequence[Message], options: Sequence[str], job: Job) -> list[float]:
        chat = {"messages": _turns(messages)}
        weighing = {"logprobs": True, "top_logprobs": _MOST_ALTERNATIVES}
        rendered_prompt = cache(lambda: self._rendered(chat, job))

        def following(written: str, rests: list[str]) -> dict[str, float]:
            if not written:
                lines = self._written("/api/chat", chat | weighing, 1, job)
            elif prompt := rendered_prompt():
                lines = self._written("/api/generate", {"prompt": prompt + written, "raw": True, **weighing}, 1, job)
            else:
                return {}
            replying = [line for line in lines if not line.get("message", {}).get("thinking")]
            weighed = [token for line in replying for token in line.get("logprobs") or []][:1]
            chances = {t["token"]: math.exp(t["logprob"]) for w in weighed for t in (w, *w.get("top_logprobs", []))}
            longest = {max(filter(rest.startswith, chances), key=len, default="") for rest in rests}
            return {token: chances[token] for token in sorted(longest) if token}

        if chances := chances_of(spellings_of(options), following):
            return chances
        # None is among the tokens that Ollama names, so the model is made to choose.
        chosen = self.fill(messages, {"type": "string", "enum": list(options)}, job)
        return [float(option == chosen) for option in options]

    def read_ahead(self, messages: Sequence[Message], job: Job) -> None:
        with contextlib.suppress(PromptTooLong):  # the question itself will say so
            list(self._written("/api/chat", {"messages": _turns(messages)}, 1, job))

    def keep_states_in(self, folder: Path | None) -> None:
        """Ollama has a cache of its own, and no way to save it. The folder may hold another model's states."""
        self._states = folder

    def forget(self) -> None:
        if self._holds_prompts:
            with contextlib.suppress(ModelError):  # an Ollama that has stopped holds nothing
                list(self._post("/api/chat", {"messages": [], "keep_alive": 0}, 1, Job()))
            self._holds_prompts = False
        if self._states:
            wipe_states(self._states)

    def close(self) -> None:
        """Ollama unloads an idle model itself."""
        self._server.close()

    def _rendered(self, chat: Json, job: Job) -> str | None:
        # Many templates close a last assistant message instead of leaving it open, so a reply's start is
        # added to the rendered prompt. That is the first request's text again, which keeps its cache.
        lines = list(self._post("/api/chat", {**chat, "_debug_render_only": True}, 1, job))
        rendered: str | None = lines[0].get("_debug_info", {}).get("rendered_template")
        return rendered

    def _refuse_cloud(self, described: Json) -> None:
        if is_cloud(self._tag, described):
            raise ModelError(
                f'"{self._tag}" runs in a cloud, so your data would leave this computer. Choose a local model.'
            )

    def _context(self, job: Job) -> int:
        if not self._context_tokens:
            (shown,) = self._server.post("/api/show", {"model": self._tag}, job)
            self._refuse_cloud(shown)
            facts = shown.get("model_info") or {}
            trained = facts.get(f"{facts.get('general.architecture')}.context_length", _MAX_CONTEXT_TOKENS)
            self._context_tokens = min(int(trained), _MAX_CONTEXT_TOKENS)
        return self._context_tokens

    def _written(self, path: str, body: Json, max_tokens: int, job: Job) -> Generator[Json, None, None]:
        self._holds_prompts = True
        with contextlib.closing(self._post(path, body, max_tokens, job)) as lines:
            for line in lines:
                if line.get("done"):
                    list(lines)  # only a reply that is read to its end leaves the connection open for the next
                    yield line
                    return
                yield line
        raise ModelError("Ollama broke off in the middle of its reply. Check that it is running, and ask again.")

    def _post(self, path: str, body: Json, max_tokens: int, job: Job) -> Generator[Json, None, None]:
        options = {"num_ctx": self._context(job), "num_predict": max_tokens, "temperature": 0}
        options |= {"repeat_penalty": 1, "presence_penalty": 0, "frequency_penalty": 0}
        # With ":local" the server itself refuses a name that has come to mean a cloud model since we looked.
        settings = {"model": f"{self._tag}:local", "think": False, "truncate": False, "shift": False}
        return self._server.post(path, {**body, **settings, "options": options}, job)


def _turns(messages: Sequence[Message]) -> list[Json]:
    """A cell that spells a control token must not be able to end the turn that it is in."""
    return [
        {"role": turn.role, "content": _CONTROL_TOKEN.sub(lambda m: f"{m[0][0]}\u200b{m[0][1:]}", turn.content)}
        for turn in messages
    ]


def _text_of(line: Json) -> str:
    return str(line.get("response") or line.get("message", {}).get("content", ""))


def _steps_in(line: Json) -> Iterator[Step]:
    """A line holds several tokens where Ollama waited for the rest of a character or of a stop word."""
    text, weighed = _text_of(line), list(line.get("logprobs") or [])
    while weighed and weighed[0]["token"] and text.startswith(weighed[0]["token"]):
        token = weighed.pop(0)
        text = text.removeprefix(token["token"])
        yield Step(Token(token["token"], token["logprob"]), _others(token))
    if text or weighed:
        yield Step(Token(text, sum(token["logprob"] for token in weighed)), _others(weighed[0]) if weighed else ())
    if line.get("done_reason") == "stop":
        yield Step(Token(None, 0.0))  # Ollama gives no figure for the token that ends a reply


def _others(token: Json) -> tuple[Token, ...]:
    return tuple(
        Token(None if not other["token"] or _CONTROL_TOKEN.match(other["token"]) else other["token"], other["logprob"])
        for other in token.get("top_logprobs") or []
        if other["token"] != token["token"] and _BROKEN_CHARACTER not in other["token"]
    )
