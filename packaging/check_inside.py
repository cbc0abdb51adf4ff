"""The part of check.py that runs inside the built app."""

import pkgutil
import sys
from importlib import import_module
from pathlib import Path


def scan() -> None:
    from PIL import Image, ImageDraw, ImageFont

    from tallyroom import assets
    from tallyroom.engine import Workspace

    font = ImageFont.truetype(Path(assets.__file__).with_name("fonts") / "Inter-Regular.otf", 40)
    ImageDraw.Draw(page := Image.new("RGB", (740, 200), "white")).text((30, 70), "The hall seats 180", "black", font)
    page.save("scan.pdf")
    with Workspace() as workspace:
        workspace.add("scan.pdf")
        text = workspace.sources.blocks(workspace.sources.documents()[0])[0].text
    assert "180" in text, text
    print(f"read “{text}”")


def window(data: str) -> None:
    from PySide6.QtCore import QTimer
    from PySide6.QtWidgets import QApplication

    from tallyroom.desktop.cli.main import main
    from tallyroom.engine.answer import Choice

    application, asked, answers = QApplication([]), [], []

    def look() -> None:
        for frame in application.topLevelWidgets():
            content = getattr(frame, "content", None)
            if content and content.session.sources and not asked:
                asked.append(Choice("Fees by room", "SELECT Room, sum(Fee) FROM bookings GROUP BY Room"))
                content.page.take_suggestion(asked[0])
            elif answers and content:
                frame.grab().save("window.png")
                application.exit()
            elif content and content.page.cards:
                answers.append(content.page.cards[-1].answer)

    timer = QTimer(interval=300)
    timer.timeout.connect(look)
    timer.start()
    QTimer.singleShot(300_000, application.exit)
    # A model that isn't there, so that none is loaded.
    main(["--workspace", "workspace", "--data", data, "--model", "absent.gguf"])
    assert answers and answers[0].chart, answers
    print(f"showed “{answers[0].text}”")


def libraries() -> None:
    """What is found by name, or is native, and that no other check reaches."""
    import hnswlib
    import keyring.backend
    import llama_cpp
    import sqlalchemy
    import sqlglot

    from tallyroom.engine.tools.sandbox import run_code
    from tallyroom.models.embedder import open_embedder
    from tallyroom.models.job import Job

    for layer in ("models", "engine", "desktop"):
        package = import_module(f"tallyroom.{layer}")
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if not module.name.endswith("embedder_process"):  # it runs below, in its own process
                import_module(module.name)
    for dialect in ("postgres", "mysql", "sqlite", "tsql", "oracle", "trino"):
        assert sqlglot.transpile("SELECT 1", write=dialect)
    for driver in ("postgresql+pg8000", "mysql+pymysql", "mssql+pytds", "oracle+oracledb", "trino"):
        assert sqlalchemy.make_url(f"{driver}://").get_dialect().import_dbapi()
    assert any(
        each.name == "SecretService" and each.load()
        for each in keyring.backend.metadata.entry_points(group="keyring.backends")
    )
    assert run_code("6 * 7", {}, Job())[0] == 42
    embedder = open_embedder()
    assert embedder, "Install the embedder first: tallyroom models download embedder"
    vectors = embedder.embed(["a dog", "一只狗", "interest rates"], Job())
    embedder.close()
    graph = hnswlib.Index("ip", vectors.shape[1])
    graph.init_index(2)
    graph.add_items(vectors[1:])
    assert graph.knn_query(vectors[0])[0].item() == 0
    instructions = llama_cpp.llama_print_system_info().decode()
    assert "AVX512" not in instructions and "VNNI" not in instructions, instructions
    print(f"all load. llama.cpp uses {instructions}")
    if sys.platform == "linux":
        mapped = {line.partition(" /")[2] for line in Path("/proc/self/maps").read_text().splitlines() if ".so" in line}
        outside = (
            Path(path).name for path in mapped if not Path("/", path).is_relative_to(Path(sys.executable).parent)
        )
        print("  From the system:", *sorted(outside))
