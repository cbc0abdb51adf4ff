"""A GGUF model on llama.cpp's low-level API. It lives in the child process; see llama.py."""

import ctypes
import os
from collections.abc import Sequence
from functools import cache
from itertools import takewhile
from typing import Any

import llama_cpp
import numpy as np
import psutil

from tallyroom.models.beam import Move, Option
from tallyroom.models.chat_template import ChatTemplate
from tallyroom.models.errors import ModelError

MOST_SEQUENCES = 12
_CONTEXT_TOKENS = 4096
_BATCH_TOKENS = 512
_OPTIONS_PER_STEP = 8
_PROMPT = 0  # the sequence that holds the prompt; replies are copies of it, and share its memory


class LlamaContext:
    def __init__(self, path: str) -> None:
        llama_cpp.llama_backend_init()
        model_params = llama_cpp.llama_model_default_params()
        on_gpu = llama_cpp.llama_supports_gpu_offload()
        model_params.n_gpu_layers = -1 if on_gpu else 0
        model = llama_cpp.llama_model_load_from_file(os.fsencode(path), model_params)
        if not model:
            raise ModelError("The file is damaged, is not a GGUF model, or is of a kind that llama.cpp can't run.")
        template = llama_cpp.llama_model_chat_template(model, None)
        if not template:
            raise ModelError("The file has no chat template. Choose an instruct or chat model.")
        self._template = template.decode()
        self._vocabulary: Any = llama_cpp.llama_model_get_vocab(model)
        self._vocabulary_size = llama_cpp.llama_vocab_n_tokens(self._vocabulary)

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
        self._piece = cache(self._spell)
        self._prompt: list[int] = []
        self._read = 0
        self._sequences = [_PROMPT]
        self._position = 0

    def describe(self) -> tuple[int, ChatTemplate]:
        """The context's length in tokens, and the chat template."""
        marks = (llama_cpp.llama_vocab_bos(self._vocabulary), llama_cpp.llama_vocab_eos(self._vocabulary))
        bos, eos = (self._piece(token).decode() if token >= 0 else "" for token in marks)
        control = tuple(
            self._piece(token).decode(errors="ignore")
            for token in range(self._vocabulary_size)
            if llama_cpp.llama_vocab_is_control(self._vocabulary, token)
        )
        return self._context_tokens, ChatTemplate(self._template, bos, eos, tuple(filter(None, control)))

    def begin(self, text: str) -> tuple[int, int]:
        """Take a new prompt. Returns how many of its tokens are read already, and how many it has."""
        tokens = self._tokenize(text)
        # The last token is always read again: the cache doesn't keep what may follow it.
        pairs = zip(self._prompt[: self._read], tokens[:-1], strict=False)
        shared = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
        for sequence in range(1, MOST_SEQUENCES + 1):
            llama_cpp.llama_memory_seq_rm(self._memory, sequence, -1, -1)
        if not llama_cpp.llama_memory_seq_rm(self._memory, _PROMPT, shared, -1):
            # A recurrent model can't forget only the end of what it has read.
            llama_cpp.llama_memory_clear(self._memory, True)
            shared = 0
        self._prompt, self._read = tokens, shared
        self._sequences, self._position = [_PROMPT], len(tokens)
        return shared, len(tokens)

    def read(self, count: int) -> list[Option] | None:
        """Read more of the prompt. Once all is read, returns what may come next."""
        start, end = self._read, min(self._read + count, len(self._prompt))
        done = end == len(self._prompt)
        self._decode([(self._prompt[at], at, _PROMPT, done and at == end - 1) for at in range(start, end)])
        self._read = end
        return self._options(end - start - 1) if done else None

    def advance(self, moves: Sequence[Move]) -> list[list[Option]]:
        """Add a token to each reply, in one batch. Returns what may follow each."""
        parents = [self._sequences[move.parent] for move in moves]
        free = [sequence for sequence in range(1, MOST_SEQUENCES + 1) if sequence not in parents]
        for sequence in set(free) & set(self._sequences):
            llama_cpp.llama_memory_seq_rm(self._memory, sequence, -1, -1)
        self._sequences = []
        for parent in parents:
            if parent == _PROMPT or parent in self._sequences:
                self._sequences.append(free.pop(0))
                llama_cpp.llama_memory_seq_cp(self._memory, parent, self._sequences[-1], -1, -1)
            else:
                self._sequences.append(parent)
        self._decode([(move.token, self._position, s, True) for move, s in zip(moves, self._sequences, strict=True)])
        self._position += 1
        return [self._options(row) for row in range(len(moves))]

    def _decode(self, rows: list[tuple[int, int, int, bool]]) -> None:
        batch = self._batch
        batch.n_tokens = len(rows)
        for row, (token, position, sequence, wants_logits) in enumerate(rows):
            batch.token[row], batch.pos[row], batch.logits[row] = token, position, wants_logits
            batch.n_seq_id[row], batch.seq_id[row][0] = 1, sequence
        if status := llama_cpp.llama_decode(self._context, batch):
            raise ModelError("It could not go on with its reply.", f"llama_decode returned {status}")

    def _options(self, row: int) -> list[Option]:
        logits = np.ctypeslib.as_array(llama_cpp.llama_get_logits_ith(self._context, row), (self._vocabulary_size,))
        peak = logits.max()
        total = peak + np.log(np.exp(logits - peak).sum())
        best = np.argpartition(logits, -_OPTIONS_PER_STEP)[-_OPTIONS_PER_STEP:]
        return [
            Option(
                token,
                self._piece(token),
                float(logits[token] - total),
                llama_cpp.llama_vocab_is_eog(self._vocabulary, token),
            )
            for token in sorted(best.tolist(), key=lambda token: -logits[token])
        ]

    def _tokenize(self, text: str) -> list[int]:
        encoded = text.encode(errors="replace")
        room = (llama_cpp.llama_token * (len(encoded) + 8))()
        count = llama_cpp.llama_tokenize(self._vocabulary, encoded, len(encoded), room, len(room), False, True)
        tokens: list[int] = room[:count]
        bos = llama_cpp.llama_vocab_bos(self._vocabulary)
        if llama_cpp.llama_vocab_get_add_bos(self._vocabulary) and tokens[:1] != [bos]:
            tokens.insert(0, bos)
        return tokens

    def _spell(self, token: int) -> bytes:
        room = ctypes.create_string_buffer(512)
        length = llama_cpp.llama_token_to_piece(self._vocabulary, token, room, len(room), 0, True)
        return room.raw[:length]


def _threads() -> int:
    """One for each physical core that this process may use: llama.cpp slows down with more."""
    process = psutil.Process()
    allowed = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else os.cpu_count() or 1
    return min(allowed, psutil.cpu_count(logical=False) or allowed)
