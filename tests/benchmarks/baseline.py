"""The yardstick: bare carry-forward marking of two perceptron epochs, with two inputs.

It has no spec, lenient reading, rounding, diagnosis or score.
"""

from fractions import Fraction


def hard_coded_grade(samples, first_weights, answers):
    verdicts = []

    def compare(id, should_be):
        value = Fraction(answers[id])
        verdicts.append((id, value == should_be))
        return value

    w1, w2, b = (Fraction(weight) for weight in first_weights)
    for epoch in range(1, 3):
        for t, (x1, x2, target) in enumerate(samples, start=1):
            s = compare(f"{epoch}.{t}.s", b + x1 * w1 + x2 * w2)
            y = compare(f"{epoch}.{t}.y", 1 if s > 0 else -1)
            push = target if y != target else 0
            w1 = compare(f"{epoch}.{t}.w1", w1 + push * x1)
            w2 = compare(f"{epoch}.{t}.w2", w2 + push * x2)
            b = compare(f"{epoch}.{t}.b", b + push)
    return verdicts
