"""Times math-verify in a carry-forward loop of ours. It runs in that package's environment."""

import json
import sys
import time

from math_verify import parse, verify


def grade(samples, first_weights, answers):
    verdicts = []

    def compare(id, should_be):
        written = parse(answers[id])
        verdicts.append(verify(parse(str(should_be)), written))
        return written[0]

    w1, w2, b = first_weights
    for epoch in (1, 2):
        for t, (x1, x2, target) in enumerate(samples, 1):
            s = compare(f"{epoch}.{t}.s", b + x1 * w1 + x2 * w2)
            push = target * (compare(f"{epoch}.{t}.y", 1 if s > 0 else -1) != target)
            w1 = compare(f"{epoch}.{t}.w1", w1 + push * x1)
            w2 = compare(f"{epoch}.{t}.w2", w2 + push * x2)
            b = compare(f"{epoch}.{t}.b", b + push)
    return verdicts


if __name__ == "__main__":
    work = json.load(sys.stdin)
    grade(*work[0])
    began = time.process_time()
    right = [sum(grade(*each)) for each in work]
    print(json.dumps([time.process_time() - began, right]))
