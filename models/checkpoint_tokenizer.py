"""Describes a checkpoint's tokenizer and chat template the way llama.cpp wants them."""

import json
from pathlib import Path
from typing import Any

import gguf

from tallyroom.models.checkpoint import read_json
from tallyroom.models.errors import ModelError

_LLAMA3_SPLIT = (
    r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}{1,3}"
    r"| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
)
# llama.cpp does not read how text is split before merging; it knows each way by a name.
_SPLITTING_NAMES: dict[tuple[str, ...], str] = {
    ("ByteLevel",): "gpt-2",
    ("Digits", "ByteLevel"): "smollm",
    (_LLAMA3_SPLIT, "ByteLevel"): "llama-bpe",
}


def write_tokenizer(writer: gguf.GGUFWriter, folder: Path, config: dict[str, Any]) -> None:
    tokenizer, settings = read_json(folder / "tokenizer.json"), read_json(folder / "tokenizer_config.json")
    model = tokenizer["model"]
    added = {token["id"]: token for token in tokenizer.get("added_tokens", [])}
    ids = dict(model["vocab"]) | {token["content"]: number for number, token in added.items()}
    spelled = {number: text for text, number in ids.items()}
    merges = [merge if isinstance(merge, str) else " ".join(merge) for merge in model.get("merges", [])]
    numbers = range(config["vocab_size"])

    def kind_of(number: int) -> gguf.TokenType:
        if number in added:
            return gguf.TokenType.CONTROL if added[number]["special"] else gguf.TokenType.USER_DEFINED
        if number not in spelled:
            return gguf.TokenType.UNUSED
        is_byte = model.get("byte_fallback") and len(spelled[number]) == 6 and spelled[number].startswith("<0x")
        return gguf.TokenType.BYTE if is_byte else gguf.TokenType.NORMAL

    if model.get("byte_fallback"):
        # SentencePiece joins the pair with the best score first, which is the order of the merges.
        ranks = {merge.replace(" ", ""): rank for rank, merge in reversed(list(enumerate(merges)))}
        writer.add_tokenizer_model("llama")
        writer.add_token_scores([-float(ranks.get(spelled.get(number, ""), len(merges))) for number in numbers])
    else:
        writer.add_tokenizer_model("gpt2")
        writer.add_tokenizer_pre(_splitting_name(tokenizer))
        writer.add_token_merges(merges)
    writer.add_token_list([spelled.get(number, f"[unused{number}]") for number in numbers])
    writer.add_token_types([kind_of(number) for number in numbers])
    for role, write in (("bos", writer.add_bos_token_id), ("eos", writer.add_eos_token_id)):
        token = settings.get(f"{role}_token")
        text = token["content"] if isinstance(token, dict) else token
        if text in ids:
            write(ids[text])
    adds_a_token = "SpecialToken" in json.dumps(tokenizer.get("post_processor"))
    writer.add_add_bos_token(bool(settings.get("add_bos_token", adds_a_token)))
    writer.add_chat_template(_chat_template(folder, settings))


def _splitting_name(tokenizer: dict[str, Any]) -> str:
    splitter = tokenizer.get("pre_tokenizer") or {"type": "None"}
    steps = tuple(
        step.get("pattern", {}).get("Regex", step["type"]) for step in splitter.get("pretokenizers", [splitter])
    )
    if steps not in _SPLITTING_NAMES:
        raise ModelError("This checkpoint's tokenizer can't be imported. Choose a GGUF file of the model.", str(steps))
    return _SPLITTING_NAMES[steps]


def _chat_template(folder: Path, settings: dict[str, Any]) -> Any:
    separate = folder / "chat_template.jinja"
    template = separate.read_text(encoding="utf-8") if separate.exists() else settings.get("chat_template")
    if not template:
        raise ModelError("This checkpoint has no chat template. Choose the model's instruct or chat version.")
    return template
