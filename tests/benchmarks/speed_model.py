"""Sections of speed.py that need the real model."""

import gc
import json
import subprocess
from contextlib import closing
from statistics import median

from speed_features import write_documents
from speed_meter import TALLYROOM, Meter, afresh, beside, now, resident, say, seconds, shown
from speed_questions import Replayed, orders, questions
from window_speed import Driver

from tallyroom.engine import Workspace
from tallyroom.models.choose import open_model
from tallyroom.models.job import Job

QUESTIONS = (
    "What is the average discount in each region?",
    "Which product sold the most units in 2022?",
    "How many customers ordered in the West?",
    "What was the total amount of orders with a quantity above 15?",
    "List the three customers who spent the most",
)
KINDS = {
    "table": QUESTIONS[0],
    "statistics": "What is the correlation between price and amount?",
    "documents": "According to the handbook, who holds the key to depot 3?",
}
_RESTARTS = 2


def timed_answer(workspace, question):
    """Seconds until there is a reading to show, and until the answer."""
    shown_at, started = [], now()
    job = Job(lambda progress: progress.partial and shown_at.append(now()))
    answer = workspace.ask(question, job=job)
    ended = now()
    assert answer.kind != "error", answer
    return [*shown_at, ended][0] - started, ended - started


def first_answer(folder, name, question):
    with Workspace(folder, model=name) as workspace:
        workspace.prepare()
        return timed_answer(workspace, question)[1]


def model(folder, options):
    with closing(open_model(options.model)) as real, Workspace(folder / "kept", model=(seen := Replayed(real))) as kept:
        kept.add(orders(folder))
        say("Loading the model", shown(seconds(kept.prepare)))
        say("The first answer about new tables", shown(timed_answer(kept, "How many orders are there?")[1]))
        times, prompts = [], []
        with Meter() as meter:
            for question in QUESTIONS:
                seen.asked.clear()
                times.append(timed_answer(kept, question))
                prompts.append(seen.asked[0])
        # In the same order, so that the model has read as much of each prompt as it had then.
        greedy = [seconds(lambda prompt=prompt: list(real.stream(prompt, Job()))) for prompt in prompts]
    firsts, wholes = zip(*times, strict=True)
    say(
        "A worded answer",
        f"{beside(median(wholes), median(greedy), 'one greedy generation')}; {meter.peak / 1e9:.2f} GB",
    )
    say("Each answer (and its greedy generation)", ", ".join(map("{:.1f} s ({:.1f})".format, wholes, greedy)))
    ratio = median(first / plain for first, plain in zip(firsts, greedy, strict=True))
    figure = f"{shown(median(firsts))}, {ratio:.2f} times one greedy generation (median of {len(firsts)})"
    say("The first reading", figure, "at most 1.3", ratio <= 1.3)
    # The quickest, beside which a restart's cost shows most. Not the last, whose whole prompt is saved.
    quickest = sorted(zip(wholes[:-1], QUESTIONS[:-1], strict=True))[:_RESTARTS]
    restarted = [afresh(first_answer, folder / "kept", options.model, question) for _, question in quickest]
    cold, warm = sum(restarted) / _RESTARTS, sum(taken for taken, _ in quickest) / _RESTARTS
    say("The first answer after a restart", beside(cold, warm, "a warm one"), "at most 1.5", cold <= 1.5 * warm)


def asked_in(driver, question):
    driver.time("", lambda: driver.window.page.ask(question))
    answer = driver.window.page.cards[-1].answer
    assert answer.question == question and answer.kind != "error", answer
    return answer


def memory(folder, options):
    """In one conversation of the window, with the model, the embedder and the statistics' libraries all loaded."""
    with closing(open_model(options.model)) as real, Meter() as meter:
        driver = Driver(folder, replayed := Replayed(real))
        driver.time("", lambda: driver.window.importer.add([orders(folder), write_documents(folder, 5)]))
        for kind, question in KINDS.items():
            started = now()
            answer = asked_in(driver, question)
            say(f"The window's first {kind} question", f"{shown(now() - started)} (answered as {answer.kind})")
        sizes, started, step = [], now(), max(options.questions // 5, 1)
        for number, (question, replayed.queued) in enumerate(questions(options.questions), 1):
            asked_in(driver, question)
            if number % step == 0:
                gc.collect()
                sizes.append(resident())
        say("A replayed question in the window, with its card", shown((now() - started) / options.questions))
        driver.window.close()
    say("The whole app at its peak", f"{meter.peak / 1e9:.2f} GB", "under 4 GB", meter.peak < 4e9)
    figure = f"{', '.join(f'{size / 1e9:.3f}' for size in sizes)} GB"
    say(f"After each {step} questions", figure, "grows under 2%", sizes[-1] < 1.02 * sizes[0])


def answers(folder, options):
    """Each kind of question, through each face, with the model loaded and the tables' names read."""
    for megabytes, documents in ((0.2, 5), (options.megabytes, 200)):
        (place := folder / str(documents)).mkdir()
        with Workspace(place / "workspace") as workspace:
            rows = workspace.add(orders(place, megabytes)).tables[0].row_count
            workspace.add(write_documents(place, documents))
            workspace.library.embed(Job())
        for face in (_api, _command_line, _window):
            for kind, meter in afresh(_measured, face, place, options.model).items():
                say(f"{kind}, {rows:,} rows and {documents} documents,{face.__name__.replace('_', ' ')}", meter)


def _measured(face, place, name):
    meters = {}
    with closing(face(place, name)) as opened:
        ask = next(opened)
        ask("How many orders are there?")
        for kind, question in KINDS.items():
            with Meter(own=face is not _command_line) as meters[kind]:
                ask(question)
    return meters


def _api(place, name):
    with Workspace(place / "workspace", model=name) as workspace:
        workspace.read_ahead()
        yield lambda question: timed_answer(workspace, question)


def _command_line(place, name):
    arguments = [*TALLYROOM, "ask", "--workspace", place / "workspace", "--model", name, "--batch", "-"]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as child:

        def ask(question):
            print(json.dumps({"question": question}), file=child.stdin, flush=True)
            assert json.loads(child.stdout.readline())["kind"] != "error"

        yield ask


def _window(place, name):
    driver = Driver(place, name)
    with closing(driver.window):
        driver.time("", lambda: None)
        yield lambda question: asked_in(driver, question)
