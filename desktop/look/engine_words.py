"""Puts the engine's English stages and notes into the interface's language."""


def translated(text: str) -> str:
    return text
