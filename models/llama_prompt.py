"""What the model has read of the prompt. Each kind of prompt is put away in a file while another has its turn."""

import ctypes
import hashlib
import os
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from typing import Any

import llama_cpp

from tallyroom.models.llama_vocabulary import Vocabulary
from tallyroom.models.saved_states import SavedStates

PROMPT = 0
"""The sequence that holds the prompt. Replies are copies of it, and share its memory."""
_WORTH_SAVING = 48
"""Reading fewer tokens again takes about as long as saving a state."""
_MOST_KINDS = 32


class PromptMemory:
    def __init__(self, model: Any, context: Any, vocabulary: Vocabulary, maker: str) -> None:
        """`maker` names everything on which a state depends, other than its tokens."""
        self._context, self._vocabulary, self._maker = context, vocabulary, maker
        self._memory: Any = llama_cpp.llama_get_memory(context)
        self._window = llama_cpp.llama_model_n_swa(model)
        self._can_cut = not (llama_cpp.llama_model_is_recurrent(model) or llama_cpp.llama_model_is_hybrid(model))
        self._states: SavedStates | None = None
        self._key = ""
        self._saved: list[int] = []
        self._earlier: dict[str, list[int]] = {}
        self._lasting = 0
        self.read: list[int] = []
        self.pause = 0
        """A model that can't forget just the end of a prompt is saved on the way, after this many tokens."""

    def keep_in(self, folder: Path | None) -> None:
        self._states, self._saved = SavedStates(folder) if folder else None, []

    def turn_to(self, kind: str, tokens: list[int], *, whole: bool) -> None:
        """Leave in `read` the longest start of `tokens` that can be had without reading."""
        key = hashlib.sha256(f"{self._maker}\n{kind}".encode(errors="replace")).hexdigest()[:24]
        # The last token of a whole prompt is always read again: no state keeps what may follow it.
        wanted = tokens[:-1] if whole else tokens
        if key != self._key:
            # Saving takes a moment of this question's time, so it is not done for a tail that changes every time.
            if self._lasting - _shared(self.read, self._saved) >= _WORTH_SAVING:
                self.put_away()
            self._key, self._saved = key, []
            self._restore()
        elif not self._can_cut and _shared(self.read, wanted) < len(self.read):
            self._restore()
        if whole or not self._can_cut or _shared(self.read, wanted) < len(wanted):
            self._cut_to(_shared(self.read, wanted))
        earlier = self._earlier.pop(key, None)
        self._earlier = dict(list(self._earlier.items())[-_MOST_KINDS:]) | {key: wanted}
        self._lasting = _shared(earlier, wanted) if earlier and whole else len(wanted)
        if not self._can_cut:
            self.pause = self._whole_lines(wanted[: self._lasting] if earlier else []) if whole else len(wanted)

    def add(self, tokens: Sequence[int]) -> None:
        self.read += tokens
        if len(self.read) == self.pause:
            self._save()

    def put_away(self) -> None:
        if self._can_cut:
            self._save()

    def clear(self) -> None:
        llama_cpp.llama_memory_clear(self._memory, True)
        self.read, self._saved, self._earlier, self._key = [], [], {}, ""

    def _cut_to(self, length: int) -> None:
        was_cut = llama_cpp.llama_memory_seq_rm(self._memory, PROMPT, length, -1)
        # A model that attends to a sliding window may have dropped what lies just before the cut.
        oldest = llama_cpp.llama_memory_seq_pos_min(self._memory, PROMPT)
        if not was_cut or (self._window and not 0 <= oldest <= max(0, length - self._window)):
            llama_cpp.llama_memory_clear(self._memory, False)
            length = 0
        del self.read[length:]

    def _whole_lines(self, tokens: list[int]) -> int:
        """Two questions may begin with the same word, and the third not."""
        length = len(tokens)
        while length and b"\n" not in self._vocabulary.piece(tokens[length - 1]):
            length -= 1
        return length

    def _save(self) -> None:
        shared = _shared(self.read, self._saved)
        usable = shared if self._can_cut or shared == len(self._saved) else 0
        if not self._states or len(self.read) - usable < _WORTH_SAVING:
            return
        tokens = (llama_cpp.llama_token * len(self.read))(*self.read)

        def write(file: Path) -> bool:
            written = llama_cpp.llama_state_seq_save_file(self._context, os.fsencode(file), PROMPT, tokens, len(tokens))
            return bool(0 < written == file.stat().st_size)

        self._states.save(self._key, llama_cpp.llama_state_seq_get_size(self._context, PROMPT), write)
        self._saved = list(self.read)

    def _restore(self) -> None:
        if not self._states or not (file := self._states.find(self._key)):
            self._saved = []
            return
        llama_cpp.llama_memory_clear(self._memory, False)
        tokens, count = (llama_cpp.llama_token * llama_cpp.llama_n_ctx(self._context))(), ctypes.c_size_t()
        loaded = llama_cpp.llama_state_seq_load_file(
            self._context, os.fsencode(file), PROMPT, tokens, len(tokens), ctypes.pointer(count)
        )
        self.read = tokens[: count.value] if loaded else []
        self._saved = list(self.read)


def _shared(one: Sequence[int], other: Sequence[int]) -> int:
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False)))
