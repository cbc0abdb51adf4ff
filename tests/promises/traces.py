"""Looks for a word in files, in every form in which Tallyroom stores text."""

import json
import struct

import duckdb

from tallyroom.engine.documents.words import packed


def files_with(word, folder, tokens=()):
    """`tokens` are runs of a model's tokens that spell the word."""
    spellings = {word, word.lower(), json.dumps(word)[1:-1]}
    forms = [text.encode(encoding) for text in spellings for encoding in ("utf-8", "utf-16-le")]
    forms += [struct.pack(f"={len(run)}i", *run) for run in tokens]
    found = []
    for path in sorted(path for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock"):
        content = path.read_bytes()
        if content[8:12] == b"DUCK":
            content += _decompressed(path)
        # Four bytes of a hash would turn up by chance among a model's numbers, so only the index is searched for it.
        hashed = [packed(word)] if path.name.startswith("passages") else []
        if word.lower() in path.name.lower() or any(form in content for form in (*forms, *hashed)):
            found.append(path.relative_to(folder).as_posix())
    return found


def _decompressed(path):
    with duckdb.connect(path, read_only=True) as database:
        tables = [name.replace('"', '""') for (name,) in database.execute("SHOW TABLES").fetchall()]
        return repr([database.execute(f'FROM "{table}"').fetchall() for table in tables]).encode()
