"""One small file of each format that Tallyroom reads."""

import json
import sqlite3
from contextlib import closing
from importlib.resources import files

import duckdb

from tests.engine.documents.read.pdfs import pdf, text

WORD = "Zqprivate"
"""It is in every file."""
_ROWS = [(WORD, 4), ("Pears", 7)]


def write_tables(folder):
    import openpyxl

    folder.mkdir()
    stalls = {5: WORD, 20: "Honey"}
    days = [(month, day) for month in range(24) for day in stalls]
    (folder / "takings.csv").write_text(
        "Day,Stall,Visitors,Takings\n"
        + "".join(
            f"{2024 + m // 12}-{m % 12 + 1:02}-{d:02},{stalls[d]},{30 + m * d % 17},${90 + m * 7 + d}\n"
            for m, d in days
        )
    )
    (folder / "会员.tsv").write_text(f"姓名\t会费\n王芳\t50\n李明\t80\n{WORD}\t20\n", encoding="gbk")
    (folder / "crates.json").write_text(json.dumps([{"fruit": name, "crates": size} for name, size in _ROWS]))
    (folder / "jars.jsonl").write_text("\n".join(json.dumps({"jam": name, "jars": size}) for name, size in _ROWS))
    book = openpyxl.Workbook()
    for row in (("Tree", "Age"), *_ROWS):
        book.active.append(row)
    book.save(folder / "trees.xlsx")
    with closing(sqlite3.connect(folder / "hives.sqlite")) as database, database:
        database.execute("CREATE TABLE hives (hive TEXT, frames INTEGER)")
        database.executemany("INSERT INTO hives VALUES (?, ?)", _ROWS)
    with duckdb.connect(folder / "ponds.duckdb") as database:
        database.execute(f"CREATE TABLE ponds AS SELECT '{WORD}' AS pond, 3 AS depth")
        database.table("ponds").select("pond AS well, depth").write_parquet(str(folder / "wells.parquet"))
    return folder


def write_documents(folder, address):
    """The pages refer to pictures, styles and scripts at `address`, which nothing may fetch."""
    import docx
    import pptx
    from PIL import Image, ImageDraw, ImageFont

    folder.mkdir()
    (folder / "rules.pdf").write_bytes(pdf([text(72, 200, f"The stall fee for {WORD} is 5 pounds a day.")]))
    (folder / "notes.txt").write_text(f"{WORD} mends the carts on Mondays.")
    (folder / "guide.md").write_text(f"# Guide\n\n![map]({address}/map.png) {WORD} opens the gate.")
    (folder / "page.html").write_text(
        f'<link rel="stylesheet" href="{address}/a.css"><script src="{address}/a.js"></script>'
        f'<p>{WORD} sells honey. <img src="{address}/a.png"> &lt;img src="{address}/b.png"&gt;</p>'
    )
    letter = docx.Document()
    letter.add_paragraph(f"{WORD} signed the lease.")
    letter.save(folder / "letter.docx")
    deck = pptx.Presentation()
    deck.slides.add_slide(deck.slide_layouts[0]).shapes.title.text = f"{WORD} plans"
    deck.save(folder / "deck.pptx")
    scan = Image.new("RGB", (500, 100), "white")
    font = ImageFont.truetype(str(files("tallyroom.assets") / "fonts" / "Inter-Regular.otf"), 30)
    ImageDraw.Draw(scan).text((20, 30), f"Receipt for {WORD}", "black", font)
    scan.save(folder / "scan.png")
    return folder


def write_embedder(folder):
    """A sentence-transformers folder with one tiny random layer. It loads through all the code that a real one does."""
    import numpy as np
    from safetensors.numpy import save_file

    letters = "abcdefghijklmnopqrstuvwxyz"
    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{letter}" for letter in letters)]
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 1, "num_hidden_layers": 1}
    modules = (("", "Transformer"), ("1_Pooling", "Pooling"))
    (folder / "1_Pooling").mkdir(parents=True)
    for name, content in {
        "config.json": {"model_type": "bert", "vocab_size": len(words), **sizes},
        "tokenizer_config.json": {"tokenizer_class": "BertTokenizer", "model_max_length": 128},
        "1_Pooling/config.json": {"word_embedding_dimension": 16, "pooling_mode_mean_tokens": True},
        "modules.json": [
            {"idx": number, "name": str(number), "path": path, "type": f"sentence_transformers.models.{kind}"}
            for number, (path, kind) in enumerate(modules)
        ],
    }.items():
        (folder / name).write_text(json.dumps(content))
    (folder / "vocab.txt").write_text("\n".join(words))
    weights = np.random.default_rng(0).normal(size=(len(words), 16)).astype(np.float32)
    save_file({"embeddings.word_embeddings.weight": weights}, folder / "model.safetensors", {"format": "pt"})
    return folder
