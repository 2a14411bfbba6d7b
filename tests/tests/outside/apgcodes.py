"""For each line of `rule apgcode`, prints lifelib's own code for those cells, and their RLE."""

import json
import re
import sys

import lifelib

questions = [line.split() for line in sys.stdin]
session = lifelib.load_rules(*sorted({rule for rule, _ in questions}))
tree = session.lifetree(n_layers=4)
answers = []
for rule, code in questions:
    pattern = tree.pattern(code, rule)
    period = 1 if code.startswith("xs") else int(re.match(r"x.(\d+)_", code)[1])
    # lifelib would look for ever for the period of cells that have none.
    repeats = pattern[period].wechsler == pattern.wechsler
    answers.append([pattern.apgcode if repeats else None, pattern[1].rle_string()])
print(json.dumps(answers))
