"""Uses a built app as a person would, from another folder and with none of this environment.

It needs a model and the embedder, which it takes from TALLYROOM_HOME or the usual place. It downloads nothing.
"""

import argparse
import json
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

_KEPT = ("HOME", "TALLYROOM_HOME", "XDG_DATA_HOME", "OMP_NUM_THREADS", "SYSTEMROOT", "USERPROFILE", "LOCALAPPDATA")
_PARTS = ("exports", "scan", "window", "libraries", "answers")
_RULES = "# House rules\n\nThe spare key is kept by the caretaker.\n\nDogs are allowed in the garden only.\n"


class App:
    def __init__(self, app: Path, folder: Path, closed_port: int) -> None:
        self.folder, self._program = folder, app / "tallyroom"
        self._environment = {name: os.environ[name] for name in _KEPT if name in os.environ}
        self._environment |= {"PATH": "", "QT_QPA_PLATFORM": "offscreen", "OLLAMA_HOST": f"127.0.0.1:{closed_port}"}
        self._bookings = str(app / "_internal/packages/tallyroom/assets/sample/bookings.csv")

    def run(self, *arguments: str, given: str = "") -> str:
        done = subprocess.run(
            [self._program, *arguments],
            input=given.encode(),
            cwd=self.folder,
            env=self._environment,
            capture_output=True,
        )
        if done.returncode:
            raise SystemExit(f"Failed: tallyroom {' '.join(arguments)}\n{(done.stdout + done.stderr).decode()}")
        return done.stdout.decode()

    def exports(self) -> str:
        query = "SELECT Room, sum(Fee) AS Fees FROM bookings GROUP BY Room"
        self.run("sql", "--data", self._bookings, query, "--out", "fees.pdf")
        assert (self.folder / "fees.pdf").read_bytes().startswith(b"%PDF")
        return self.run("--version").strip() + " wrote a PDF"

    def scan(self) -> str:
        return self._inside("scan")

    def window(self) -> str:
        return self._inside("window", self._bookings)

    def libraries(self) -> str:
        return self._inside("libraries")

    def answers(self, model: str) -> str:
        (self.folder / "rules.md").write_text(_RULES, encoding="utf-8")
        questions = {
            "table": "How many bookings are there for each room?",
            "statistics": "What is the correlation between hours and fee?",
            "documents": "According to the house rules, who keeps the spare key?",
        }
        lines = "".join(json.dumps({"question": question}) + "\n" for question in questions.values())
        data = ("--data", self._bookings, "--data", "rules.md")
        printed = self.run("ask", *data, "--model", model, "--batch", "-", given=lines)
        answers = [json.loads(line) for line in printed.splitlines()]
        assert [answer["kind"] for answer in answers] == list(questions), printed
        return "".join(f"\n  {answer['text']}" for answer in answers)

    def _inside(self, *arguments: str) -> str:
        """The app runs a module as Python does, since that is how it starts its own child processes."""
        shutil.copy(Path(__file__).with_name("check_inside.py"), self.folder)
        statement = f"import check_inside; check_inside.{arguments[0]}(*{arguments[1:]!r})"
        return self.run("-P", "-m", "timeit", "-n1", "-r1", statement).rpartition("1 loop")[0].strip()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("app", type=Path, help="the built folder")
    parser.add_argument("--model", default="smollm2-1.7b")
    parser.add_argument("--only", nargs="+", choices=_PARTS, default=_PARTS)
    parser.add_argument("--keep", type=Path, help="work in this folder, and leave the PDF and a screenshot there")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # refuses connections, so that the window finds no Ollama
        (folder := options.keep or Path(scratch)).mkdir(exist_ok=True)
        app = App(options.app.resolve(), folder, closed.getsockname()[1])
        for part in options.only:
            print(f"{part}: {app.answers(options.model) if part == 'answers' else getattr(app, part)()}", flush=True)


if __name__ == "__main__":
    main()
