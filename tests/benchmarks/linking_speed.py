"""Time linking among a million distinct values, beside a scan of them in DuckDB (docs/accuracy.md)."""

import random
import statistics
import string
import tempfile
import time
from datetime import date
from pathlib import Path

from tallyroom.engine.knowledge import Knowledge
from tallyroom.engine.sql.pipeline import TableAsker
from tallyroom.engine.sql.runner import Runner
from tallyroom.engine.tables.sources import Sources
from tallyroom.models.job import Job


def seconds(work, *arguments):
    started = time.perf_counter()
    return work(*arguments), time.perf_counter() - started


def main():
    rng = random.Random(0)
    words = ["".join(rng.choices(string.ascii_lowercase, k=rng.randint(6, 11))).title() for _ in range(400_000)]
    names = list({f"{rng.choice(words)} {rng.choice(words)}" for _ in range(1_000_010)})[:1_000_000]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "suppliers.csv")
        path.write_text("supplier,spend\n" + "".join(f"{name},{n % 977}\n" for n, name in enumerate(names)))
        sources = Sources(Path(folder, "tables"))
        sources.add(path, Job())
        with Runner(sources.catalog()) as runner:
            linker, building = seconds(TableAsker(sources.catalog(), runner, Knowledge()).prepare, Job())
            ours, scans, found = [], [], 0
            for name in rng.sample(names, 100):
                typed = (name[:3] + name[4:]).lower()
                question, taken = seconds(linker.link, f"How much did we pay {typed} for deliveries?", date.today())
                found += any(cell.value == name for word in question.values for cell in word.cells)
                ours.append(taken)
            for name in names[:3]:
                sql = f"SELECT arg_min(supplier, levenshtein(supplier, '{name}')) FROM suppliers"
                scans.append(seconds(runner.run, sql, Job())[1])
    print(f"index built in {building:.1f} s; {found} of 100 misspelled names found")
    print(f"linking: median {statistics.median(ours) * 1000:.1f} ms, slowest {max(ours) * 1000:.1f} ms")
    print(f"DuckDB scan for one name: {statistics.median(scans) * 1000:.0f} ms")


if __name__ == "__main__":
    main()
