"""Turns messages into the text that a model was trained on, with the template that its file carries."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NoReturn

import jinja2
from jinja2.sandbox import ImmutableSandboxedEnvironment

from tallyroom.models.errors import ModelError
from tallyroom.models.interface import Message

_ZERO_WIDTH_SPACE = "\u200b"


@dataclass(frozen=True)
class ChatTemplate:
    source: str
    bos_token: str
    eos_token: str
    control_tokens: tuple[str, ...]

    def render(self, messages: Sequence[Message]) -> str:
        turns = [{"role": message.role, "content": self._as_plain_text(message.content)} for message in messages]
        try:
            return self._template.render(
                messages=turns,
                add_generation_prompt=True,
                enable_thinking=False,
                bos_token=self.bos_token,
                eos_token=self.eos_token,
                raise_exception=_refuse,
                strftime_now=lambda pattern: datetime.now().strftime(pattern),
            )
        except jinja2.TemplateError as error:
            raise ModelError("This model's chat template can't be used. Choose another model.", str(error)) from error

    def _as_plain_text(self, content: str) -> str:
        """A cell that spells a control token must not be able to end the turn that it is in."""
        if not self.control_tokens:
            return content
        return self._control_pattern.sub(lambda found: found[0][0] + _ZERO_WIDTH_SPACE + found[0][1:], content)

    @cached_property
    def _control_pattern(self) -> re.Pattern[str]:
        return re.compile("|".join(map(re.escape, self.control_tokens)))

    @cached_property
    def _template(self) -> jinja2.Template:
        sandbox = ImmutableSandboxedEnvironment(
            trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
        )
        return sandbox.from_string(self.source)


def _refuse(message: str) -> NoReturn:
    raise jinja2.TemplateError(message)
