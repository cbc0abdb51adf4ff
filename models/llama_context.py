"""A GGUF model on llama.cpp's low-level API. It lives in the child process; see llama.py."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import llama_cpp
import numpy as np
import psutil
from numpy.typing import NDArray

from tallyroom.models.beam import Option, Tokens
from tallyroom.models.chat_template import ChatTemplate
from tallyroom.models.errors import ModelError
from tallyroom.models.llama_prompt import PROMPT, PromptMemory
from tallyroom.models.llama_vocabulary import Form, Vocabulary
from tallyroom.models.weighing import chances_of

MOST_SEQUENCES = 12
_CONTEXT_TOKENS = 4096
_BATCH_TOKENS = 512
_OPTIONS_PER_STEP = 8


class LlamaContext:
    def __init__(self, path: str) -> None:
        llama_cpp.llama_backend_init()
        model_params = llama_cpp.llama_model_default_params()
        on_gpu = llama_cpp.llama_supports_gpu_offload()
        model_params.n_gpu_layers = -1 if on_gpu else 0
        file = Path(path).stat()
        if not on_gpu and file.st_size < psutil.virtual_memory().total // 2:
            # The weights are repacked for the processor, so a mapped file would hold most of them a second time.
            model_params.load_mode = llama_cpp.LLAMA_LOAD_MODE_NONE
        model = llama_cpp.llama_model_load_from_file(os.fsencode(path), model_params)
        if not model:
            raise ModelError(
                "The file is damaged, is not a GGUF model, or is of a kind that llama.cpp can't run. "
                f"Delete {path} and get it again, or choose another model."
            )
        template = llama_cpp.llama_model_chat_template(model, None)
        if not template:
            raise ModelError("The file has no chat template. Choose an instruct or chat model.")
        self._template = template.decode()
        self._vocabulary = Vocabulary(model)

        params = llama_cpp.llama_context_default_params()
        params.n_ctx = self._context_tokens = min(_CONTEXT_TOKENS, llama_cpp.llama_model_n_ctx_train(model))
        params.n_batch = params.n_ubatch = _BATCH_TOKENS
        params.n_seq_max = MOST_SEQUENCES + 1
        params.kv_unified = True
        if not on_gpu:  # there, flash attention makes each step of a beam about a quarter slower
            params.flash_attn_type = llama_cpp.LLAMA_FLASH_ATTN_TYPE_DISABLED
        params.n_threads = params.n_threads_batch = _threads()
        self._context: Any = llama_cpp.llama_init_from_model(model, params)
        if not self._context:
            raise ModelError("There is not enough memory for it. Close other programs, or choose a smaller model.")
        self._memory: Any = llama_cpp.llama_get_memory(self._context)
        self._batch = llama_cpp.llama_batch_init(_BATCH_TOKENS, 0, 1)
        maker = repr((path, file.st_size, file.st_mtime_ns, llama_cpp.__version__, params.flash_attn_type))
        self._prompt = PromptMemory(model, self._context, self._vocabulary, maker)
        self._tokens: list[int] = []
        self._form: Form | None = None
        self._filled: Tokens = ()
        self._held: dict[Tokens, int] = {}
        """The replies that the model's memory holds, each with its sequence."""
        self._last_row = 0

    def describe(self) -> tuple[int, ChatTemplate]:
        """The context's length in tokens, and the chat template."""
        return self._context_tokens, self._vocabulary.template(self._template)

    def keep_states_in(self, folder: Path | None) -> None:
        self._prompt.keep_in(folder)

    def put_away(self) -> None:
        self._prompt.put_away()

    def forget(self) -> None:
        self._prompt.clear()
        self._tokens, self._form, self._held = [], None, {}

    def begin(self, kind: str, text: str, whole: bool) -> tuple[int, int]:
        """Take a new prompt, or the start of one. Returns how many tokens are read already, and how many it has."""
        tokens = self._vocabulary.of_prompt(text)
        if not whole:
            del tokens[-1:]  # it may join with what comes after it
        if len(tokens) > self._context_tokens:
            return 0, len(tokens)
        self._keep_only(())
        self._prompt.turn_to(kind, tokens, whole=whole)
        self._tokens = tokens
        return len(self._prompt.read), len(tokens)

    def read(self, count: int) -> int:
        """Read up to `count` more tokens of the prompt. Returns how many are read in all."""
        start = len(self._prompt.read)
        end = min(start + count, self._prompt.pause if self._prompt.pause > start else len(self._tokens))
        self._decode([(self._tokens[at], at, PROMPT, at == len(self._tokens) - 1) for at in range(start, end)])
        self._prompt.add(self._tokens[start:end])
        return end

    def options(self) -> list[Option]:
        """What may follow the prompt."""
        return self._options(self._last_row)

    def follow(self, replies: Sequence[Tokens], forks: Sequence[Tokens] = ()) -> list[list[Option]]:
        """What may come after each reply, from one batch. `forks` stay in memory too, as far as there is room."""
        return [self._options(row) for row in self._write(replies, forks)]

    def hold_to(self, schema: Mapping[str, Any]) -> list[bytes]:
        """Call before `read`: the tokens that every reply begins with are read with the prompt, and returned."""
        self._form, self._filled = self._vocabulary.form(schema), ()
        forced = self._form.take_forced()
        self._tokens += forced
        return [self._vocabulary.piece(token) for token in forced]

    def fill_on(self, room: int) -> tuple[list[bytes], bool]:
        """The likeliest token that the schema allows, those that must follow it, and whether the reply is whole."""
        assert self._form
        if self._form.is_filled:
            return [], True
        token = self._form.take_likeliest(self._logits(self._last_row))
        if self._vocabulary.ends_reply(token):
            return [], True
        tokens = [token, *self._form.take_forced()]
        self._filled += tuple(tokens)
        if not self._form.is_filled and len(tokens) < room:
            self._write([self._filled])
        return [self._vocabulary.piece(token) for token in tokens], self._form.is_filled

    def weigh(self, spellings: Mapping[str, int]) -> list[float] | None:
        first = self._logprobs(self._last_row)

        def following(written: tuple[int, ...], rests: list[tuple[int, ...]]) -> dict[tuple[int, ...], float]:
            logprobs = self._logprobs(*self._write([written])) if written else first
            return {rest[:1]: float(np.exp(float(logprobs[rest[0]]))) for rest in rests}

        return chances_of({tuple(self._vocabulary.of_reply(text)): n for text, n in spellings.items()}, following)

    def _write(self, replies: Sequence[Tokens], forks: Sequence[Tokens] = ()) -> range:
        """Read each reply on from the longest start of it that is held. Returns the rows of their last tokens."""
        starts = [
            max((s for s in self._held if s == reply[: len(s)] != reply), key=len, default=()) for reply in replies
        ]
        kept = [fork for fork in forks if fork in self._held][: max(0, MOST_SEQUENCES - len(replies))]
        self._keep_only([*starts, *kept])
        # A recurrent model can't go back, so a sequence is copied wherever it will be needed again.
        sequences, used, middles, ends = [], {*self._held.values()}, [], []
        for number, (reply, start) in enumerate(zip(replies, starts, strict=True)):
            if start and start not in (*kept, *starts[number + 1 :]):
                sequence = self._held.pop(start)
            else:
                used.add(sequence := min(set(range(1, MOST_SEQUENCES + 1)) - used))
                llama_cpp.llama_memory_seq_cp(self._memory, self._held.get(start, PROMPT), sequence, -1, -1)
            sequences.append(sequence)
            *middle, (position, token) = enumerate(reply[len(start) :], len(self._tokens) + len(start))
            middles += [(each, at, sequence, False) for at, each in middle]
            ends.append((token, position, sequence, True))
        self._held.update(zip(replies, sequences, strict=True))
        rows = middles + ends
        for end in reversed(range(len(rows), 0, -_BATCH_TOKENS)):  # so that the last batch has all the ends
            self._decode(rows[max(0, end - _BATCH_TOKENS) : end])
        return range(self._last_row + 1 - len(ends), self._last_row + 1)

    def _keep_only(self, replies: Sequence[Tokens]) -> None:
        for reply in self._held.keys() - replies:
            llama_cpp.llama_memory_seq_rm(self._memory, self._held.pop(reply), -1, -1)

    def _decode(self, rows: list[tuple[int, int, int, bool]]) -> None:
        batch = self._batch
        batch.n_tokens, self._last_row = len(rows), len(rows) - 1
        for row, (token, position, sequence, wants_logits) in enumerate(rows):
            batch.token[row], batch.pos[row], batch.logits[row] = token, position, wants_logits
            batch.n_seq_id[row], batch.seq_id[row][0] = 1, sequence
        if status := llama_cpp.llama_decode(self._context, batch):
            raise ModelError("It could not go on with its reply.", f"llama_decode returned {status}")

    def _logits(self, row: int) -> NDArray[np.float32]:
        logits = np.ctypeslib.as_array(llama_cpp.llama_get_logits_ith(self._context, row), (self._vocabulary.size,))
        if not np.isfinite(logits.max()):
            raise ModelError("Its weights give no proper numbers, so the file is damaged. Download or copy it again.")
        return logits

    def _logprobs(self, row: int) -> NDArray[np.float32]:
        logits = self._logits(row)
        peak = logits.max()
        logprobs: NDArray[np.float32] = logits - (peak + np.log(np.exp(logits - peak).sum()))
        return logprobs

    def _options(self, row: int) -> list[Option]:
        logprobs = self._logprobs(row)
        best = np.argpartition(logprobs, -_OPTIONS_PER_STEP)[-_OPTIONS_PER_STEP:]
        return [
            Option(token, self._vocabulary.piece(token), float(logprobs[token]), self._vocabulary.ends_reply(token))
            for token in sorted(best.tolist(), key=lambda token: -logprobs[token])
        ]


def _threads() -> int:
    """One for each physical core that this process may use: llama.cpp slows down with more."""
    process = psutil.Process()
    allowed = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else os.cpu_count() or 1
    return min(allowed, psutil.cpu_count(logical=False) or allowed)
