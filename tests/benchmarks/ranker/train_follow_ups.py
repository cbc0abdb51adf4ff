"""Train the ranker's upper layers for follow-ups (docs/ranker.md). The shared layers stay as they are.

python tests/benchmarks/ranker/train_follow_ups.py QUESTIONS.jsonl RANKER_FOLDER
"""

import random
import sys
import time
from pathlib import Path

import torch
from follow_ups import FollowUps, is_plain
from prepare import NUMBERED_LABELS, TODAY, databases_in, everything_in, record, terse, without, word_for_word
from train import DEVICE, HELD_OUT_DATABASES, batches_of, marked, operations

from tallyroom.engine.sql.link.focus import Focus
from tallyroom.engine.sql.rank import network
from tallyroom.engine.sql.rank.facts import facts_of
from tallyroom.engine.sql.repair.names import resolve_names
from tallyroom.engine.sql.repair.tree import parse
from tallyroom.engine.sql.sketch.building import Builder
from tallyroom.engine.sql.sketch.parts import Constant, Sketch
from tallyroom.engine.sql.sketch.reading import place_of, sketch_of

EPOCHS, RATE, BATCH = 2, 3e-4, 24
MOST_TOKENS = 170


def placed(sketch, question):
    """The sketch with its constants looked for in this question."""

    def moved(test):
        if isinstance(test.against, Constant):
            return test._replace(against=test.against._replace(place=place_of(test.against.text, question)))
        return test._replace(against=placed(test.against, question)) if isinstance(test.against, Sketch) else test

    absence = sketch.absence and sketch.absence._replace(tests=tuple(map(moved, sketch.absence.tests)))
    return sketch._replace(tests=tuple(map(moved, sketch.tests)), absence=absence)


def turn(before, text, after, linker, rng, follows):
    schema, question = linker.schema, linker.link(text, TODAY)
    earlier, facts = (facts_of(placed(sketch, question), Builder(schema, question)) for sketch in (before, after))
    others = [sheet for sheet in schema.sheets if (sheet, "use") not in earlier | facts]
    gone = set(others) - set(rng.sample(others, min(len(others), rng.choice((0, 1, 2, 4)))))
    question, focus = without(question, Focus({sheet: sheet.fields for sheet in schema.sheets}), everything_in(gone))
    return record(question, focus, schema, facts | ({(None, "follows")} if follows else set()), earlier=earlier)


def turns_of(case, linker, seen, rng):
    """Follow-ups to a query; and its own question after another query, where nothing may be carried over."""
    schema, tree, asked = linker.schema, parse(case["gold_sql"]), linker.link(case["question"], TODAY)
    if tree is None or resolve_names(tree, schema, schema.sheets, asked).unknown:
        return
    sketch, is_whole = sketch_of(tree, schema, asked)
    kinds = FollowUps(sketch, asked, rng).all() if is_whole and is_plain(sketch) else []
    for kind in rng.sample(kinds, min(len(kinds), 3)):
        before, text, after = rng.choice(kind)
        text = word_for_word(text, rng) if rng.random() < 0.08 else text
        text = text[:1].upper() + text[1:] + rng.choice("?.") if rng.random() < 0.7 else text
        yield turn(before, text, after, linker, rng, follows=True)
    befores = [rng.choice(kind)[0] for kind in rng.sample(kinds, min(len(kinds), 1))] + seen[-4:-3]
    if befores and rng.random() < 0.55:
        text = terse(asked.text, rng) if rng.random() < 0.4 else asked.text
        yield turn(rng.choice(befores), text, sketch, linker, rng, follows=False)
    seen.append(sketch)


def own_weights(shared):
    upper = tuple(f"encoder.layer.{number}." for number in range(network.SHARED_LAYERS, network.LAYERS))
    own = {n: w.clone() for n, w in shared.items() if n.startswith((*upper, "nodes", "facts", "as_", "pair_"))}
    for part in ("facts.weight", "facts.bias"):
        own[part] = torch.cat([own[part], torch.zeros_like(own[part][:1])])[: len(NUMBERED_LABELS)]
    own["earlier"] = torch.randn(network.EARLIER_FACTS, network.WIDTH, device=DEVICE) * 0.1
    return {name: array.requires_grad_() for name, array in own.items()}


def main(questions, folder):
    torch.manual_seed(0)
    torch.set_flush_denormal(True)
    rng, records, started = random.Random(0), [], time.process_time()
    for database, linker, cases, _ in databases_in(questions):
        seen = []
        records += [(database, *found) for case in cases for found in turns_of(case, linker, seen, rng)]
    records = [found for found in records if sum(map(len, found[1][0])) <= MOST_TOKENS]
    held_out = rng.sample(sorted({found[0] for found in records}), HELD_OUT_DATABASES)
    shared = {name: torch.from_numpy(array).to(DEVICE) for name, array in network.load_weights(folder).items()}
    own, ops = own_weights(shared), operations(0.0)
    print(f"{len(records)} records, {time.process_time() - started:.0f} s", flush=True)

    def through_shared_layers(chosen):
        for inputs, truth, counted in batches_of(chosen, NUMBERED_LABELS, BATCH, rng):
            with torch.no_grad(), torch.autocast(DEVICE, torch.bfloat16):
                x = network.Network(shared, network.Inputs(*inputs), ops).shared_part().bfloat16()
            yield network.Inputs(*inputs), x, truth, counted

    def judge(inputs, x, truth, counted):
        with torch.autocast(DEVICE, torch.bfloat16):
            return marked(network.Network(shared | own, inputs, ops).upper_part(x), truth, counted)

    training, checking = (
        list(through_shared_layers([r for r in records if (r[0] in held_out) == is_held])) for is_held in (False, True)
    )
    rates = {name: RATE * (20 if name == "earlier" else 1 if name.startswith("encoder") else 3) for name in own}
    optimiser = torch.optim.AdamW([{"params": [own[name]], "lr": rate} for name, rate in rates.items()], fused=True)
    steps = EPOCHS * len(training)
    schedule = torch.optim.lr_scheduler.LambdaLR(optimiser, lambda step: min((step + 1) / 50, 1 - step / steps))
    for epoch in range(EPOCHS):
        print(f"{time.process_time() - started:.0f} s", flush=True)
        rng.shuffle(training)
        for batch in training:
            judge(*batch)[0].backward()
            torch.nn.utils.clip_grad_norm_(own.values(), 5.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
        with torch.no_grad():
            right = sum(judge(*batch)[1] for batch in checking) / sum(found[0] in held_out for found in records)
        print(f"epoch {epoch + 1}: all right {right:.1%}, {time.process_time() - started:.0f} s", flush=True)
        network.save_weights({n: array.detach().cpu().numpy() for n, array in own.items()}, folder, "follow-ups", 1)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
