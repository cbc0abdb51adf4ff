"""A GGUF model's tokens, and those that a JSON schema allows next. It lives in the child process."""

import ctypes
from collections.abc import Mapping
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

import llama_cpp
import numpy as np
from numpy.typing import NDArray

from tallyroom.models.chat_template import ChatTemplate
from tallyroom.models.errors import UnfitReply

if TYPE_CHECKING:
    from llguidance import LLMatcher, LLTokenizer


class Vocabulary:
    def __init__(self, model: Any) -> None:
        self._native: Any = llama_cpp.llama_model_get_vocab(model)
        self.size: int = llama_cpp.llama_vocab_n_tokens(self._native)
        self.piece = cache(self._spell)

    def ends_reply(self, token: int) -> bool:
        return bool(llama_cpp.llama_vocab_is_eog(self._native, token))

    def template(self, source: str) -> ChatTemplate:
        marks = (llama_cpp.llama_vocab_bos(self._native), llama_cpp.llama_vocab_eos(self._native))
        bos, eos = (self.piece(token).decode() if token >= 0 else "" for token in marks)
        control = (self.piece(token).decode(errors="ignore") for token in self._control_tokens)
        return ChatTemplate(source, bos, eos, tuple(filter(None, control)))

    def of_prompt(self, text: str) -> list[int]:
        tokens = self._tokenize(text, control=True)
        bos = llama_cpp.llama_vocab_bos(self._native)
        if llama_cpp.llama_vocab_get_add_bos(self._native) and tokens[:1] != [bos]:
            tokens.insert(0, bos)
        return tokens

    def of_reply(self, text: str) -> list[int]:
        # Some tokenizers put a space before a text that stands alone.
        line_break, tokens = self._tokenize("\n", control=False), self._tokenize(f"\n{text}", control=False)
        is_apart = tokens[: len(line_break)] == line_break
        return tokens[len(line_break) :] if is_apart else self._tokenize(text, control=False)

    def form(self, schema: Mapping[str, Any]) -> "Form":
        from llguidance import LLMatcher

        grammar = LLMatcher.grammar_from_json_schema(dict(schema), {"whitespace_flexible": False, "lenient": True})
        return Form(LLMatcher(self._for_guidance, grammar, log_level=0))

    @cached_property
    def _control_tokens(self) -> list[int]:
        return [token for token in range(self.size) if llama_cpp.llama_vocab_is_control(self._native, token)]

    @cached_property
    def _for_guidance(self) -> "LLTokenizer":
        from llguidance.llamacpp import lltokenizer_from_vocab

        return lltokenizer_from_vocab(
            self._native, eos_token=list(filter(self.ends_reply, self._control_tokens)) or None
        )

    def _tokenize(self, text: str, *, control: bool) -> list[int]:
        encoded = text.encode(errors="replace")
        room = (llama_cpp.llama_token * (len(encoded) + 8))()
        count = llama_cpp.llama_tokenize(self._native, encoded, len(encoded), room, len(room), False, control)
        tokens: list[int] = room[:count]
        return tokens

    def _spell(self, token: int) -> bytes:
        room = ctypes.create_string_buffer(512)
        length = llama_cpp.llama_token_to_piece(self._native, token, room, len(room), 0, True)
        return room.raw[:length]


class Form:
    """One reply that is held to a schema."""

    def __init__(self, matcher: "LLMatcher") -> None:
        self._matcher = matcher

    @property
    def is_filled(self) -> bool:
        return self._matcher.is_stopped()

    def take_forced(self) -> list[int]:
        """The tokens that leave the model no choice. It reads them in one batch instead of writing each."""
        tokens = self._matcher.compute_ff_tokens()
        self._take(tokens)
        return tokens

    def take_likeliest(self, logits: NDArray[np.float32]) -> int:
        allowed = np.frombuffer(self._matcher.compute_logit_bias(), np.uint8)[: len(logits)]
        token = int(np.where(allowed, logits, -np.inf).argmax())
        self._take([token])
        return token

    def _take(self, tokens: list[int]) -> None:
        if tokens:
            self._matcher.consume_tokens(tokens)
        if self._matcher.is_error():
            raise UnfitReply(
                "The model's reply can't be held to the form that was asked for.", self._matcher.get_error()
            )
