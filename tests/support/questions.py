"""Questions as typed at the table, model-written and model-labelled. No ids means off-topic."""

import json
from collections import Counter
from pathlib import Path

from referee.rules.presets import make_rules
from referee.rulings.search.find import find

FILES = ("questions.jsonl", "more-questions.jsonl", "held-out-questions.jsonl")


def questions(name):
    lines = (Path(__file__).parents[1] / "cases" / name).read_text("utf-8").splitlines()
    return [json.loads(line) for line in lines]


def tally(cases):
    counts = Counter()
    for case in cases:
        found, right = find(make_rules(case["rules"]), case["question"]), set(case["ids"])
        if right:
            counts.update(
                asked=1, first=int(bool(right & set(found[:1]))), in_three=int(bool(right & set(found)))
            )
        else:
            counts.update(off_topic=1, guessed=int(bool(found)))
    return counts
