"""Worked examples as their authors printed them: the real mistakes are found, and no others.

The numbers come from course texts and student work. Where an example is "after" a book, the book
itself was not opened. Which values are mistakes, and of what kind, is model-labelled.
"""

import pytest

import grader


def table(text):
    """Answers from a table with the place in its first column. A dot is an empty cell."""
    (_, *names), *rows = (line.split() for line in text.strip().splitlines())
    return {
        f"{place}.{name}": value
        for place, *values in rows
        for name, value in zip(names, values, strict=True)
        if value != "."
    }


def with_verdict(result, verdict):
    return {mark.id for mark in result.marks if mark.verdict == verdict}


def misconceptions(result):
    return {mistake.code for mistake in result.mistakes if mistake.kind == "misconception"}


def blamed(result):
    return with_verdict(result, "wrong") | {at for mistake in result.mistakes for at in mistake.at}


# A. Tomkowska's lecture slides, Politechnika Koszalińska. They end before epoch II's last bias.
LECTURE_SLIDES = table("""
    step   s   y  w1  w2  b  check_s
    1.1    8   1   .   .  .        2
    1.2   15   1  -1   1  2        1
    1.3    4   1   .   .  .        4
    1.4   -1  -1   .   .  .       -1
    2.1    2   1   .   .  .        .
    2.2    1   1  -4  -1  1        .
    2.3   -6  -1  -1   4  2        .
    2.4    2   1  -5   3  .        .
""") | {"1.error": "2"}


def test_the_lecture_slides_have_one_wrong_sum():
    result = grader.grade(grader.load("perceptron/lecture"), LECTURE_SLIDES)

    wrong = [(m.id, m.written, m.expected) for m in result.marks if m.verdict == "wrong"]
    assert wrong == [("2.3.s", "-6", "-16")]
    assert with_verdict(result, "correct") >= LECTURE_SLIDES.keys() - {"2.3.s"}
    assert not misconceptions(result)


# After Fausett, from a Czech university text, which prints the first and the last epoch.
DEAD_ZONE = """
model: perceptron
samples:
  - {x: [1, 1], target: 1}
  - {x: [1, 0], target: -1}
  - {x: [0, 1], target: -1}
  - {x: [0, 0], target: -1}
weights: [0, 0]
bias: 0
dead_zone: 0.2
epoch_error: none
"""
DEAD_ZONE_WORK = table("""
    step   s   y  w1  w2   b
    1.1    0   0   1   1   1
    1.2    2   1   0   1   0
    1.3    1   1   0   0  -1
    1.4   -1  -1   0   0  -1
    10.1   1   1   2   3  -4
    10.2  -2  -1   2   3  -4
    10.3  -1  -1   2   3  -4
    10.4  -4  -1   2   3  -4
""")


def test_and_with_a_dead_zone_is_right_across_the_epochs_left_out():
    result = grader.grade(grader.loads(DEAD_ZONE), DEAD_ZONE_WORK)

    assert with_verdict(result, "correct") >= DEAD_ZONE_WORK.keys()
    assert not with_verdict(result, "wrong")


UNIPOLAR_AND = """
model: perceptron
samples:
  - {x: [0, 0], target: 0}
  - {x: [0, 1], target: 0}
  - {x: [1, 0], target: 0}
  - {x: [1, 1], target: 1}
weights: [0, 0]
bias: 0
activation: unipolar
at_zero: high
epoch_error: none
ask: [y, w1, w2, b]
"""
# From a blog post. At 3.2 the sum is 0 and is read as low, though three earlier zeros were high.
HARD_LIMIT_WORK = table("""
    step  y  w1  w2   b
    1.1   1   0   0  -1
    1.2   0   0   0  -1
    1.3   0   0   0  -1
    1.4   0   1   1   0
    2.1   1   1   1  -1
    2.2   1   1   0  -2
    2.3   0   1   0  -2
    2.4   0   2   1  -1
    3.1   0   2   1  -1
    3.2   0   2   1  -1
    3.3   .   1   1  -2
""")


def test_one_misread_zero_is_a_slip_and_the_weights_follow_it():
    result = grader.grade(grader.loads(UNIPOLAR_AND), HARD_LIMIT_WORK)

    assert with_verdict(result, "wrong") == {"3.2.y"}
    assert with_verdict(result, "follow_through") >= {"3.2.w2", "3.2.b", "3.3.w2", "3.3.b"}
    assert [(m.kind, m.code) for m in result.mistakes if "3.2.y" in m.at] == [("slip", "at_zero")]


# From course notes, probably a chatbot's text. Every sum of epoch 1 is 0, and is read as low.
LOW_AT_ZERO_WORK = table("""
    step  y   w1   w2    b
    1.1   0    0    0    0
    1.2   0    0    0    0
    1.3   0    0    0    0
    1.4   0  0.1  0.1  0.1
    2.1   1  0.1  0.1    0
    2.2   0  0.1  0.1    0
    2.3   1    0  0.1    0
    2.4   0  0.1  0.2  0.1
""")


def test_four_misread_zeros_are_a_misconception():
    exercise = grader.loads(UNIPOLAR_AND + "learning_rate: 0.1\nepochs: 2\n")
    result = grader.grade(exercise, LOW_AT_ZERO_WORK)

    assert misconceptions(result) == {"at_zero"}
    # 2.4.y may be excused: with the bias as it should have been, its sum is one more 0.
    assert blamed(result) - {"2.4.y"} == {"1.1.y", "1.2.y", "1.3.y", "1.4.y", "2.2.y", "2.3.b"}


ADALINE = """
model: delta_rule
activation: linear
samples:
  - {x: [1, -1], target: 1}
  - {x: [1, 1], target: -1}
  - {x: [-1, -1], target: -1}
  - {x: [-1, 1], target: -1}
weights: [0.25, 0.25]
bias: 0.25
learning_rate: 0.2
epochs: 2
ask: [s, w1, w2, b]
"""
# A machine-written answer on a homework site. It takes the error from the thresholded output, uses
# old weights in two sums, and twice leaves a negative input out of a correction.
THRESHOLDED_WORK = table("""
    step      s      b     w1     w2
    1.1    0.25   0.25   0.25   0.25
    1.2    0.75  -0.15  -0.15  -0.15
    1.3   -0.25  -0.15  -0.15  -0.15
    1.4    0.25  -0.55  -0.55  -0.55
    2.1   -0.55  -0.15  -0.15  -0.15
    2.2   -0.45  -0.15  -0.15  -0.15
""")


def test_adaline_worked_as_a_perceptron_is_named():
    result = grader.grade(grader.loads(ADALINE), THRESHOLDED_WORK)

    assert "other_rule" in misconceptions(result)
    assert misconceptions(result) <= {"other_rule", "stale_weights", "input_left_out"}
    assert blamed(result) >= {"1.3.s", "1.4.s", "1.4.w1", "2.1.w2"}
    assert not with_verdict(result, "wrong") & {"1.1.s", "1.2.s", "2.1.s", "2.2.s"}


# After Zurada, from a student's lab report, which carries three decimals.
BIPOLAR_SIGMOID = """
model: delta_rule
activation: bipolar_sigmoid
samples:
  - {x: [1, -2, 0, -1], target: -1}
  - {x: [0, 1.5, -0.5, -1], target: -1}
  - {x: [-1, 1, 0.5, -1], target: 1}
weights: [1, -1, 0, 0.5]
learning_rate: 0.1
decimals: 3
ask: [s, y, w1, w2, w3, w4]
"""
BIPOLAR_SIGMOID_WORK = table("""
    step       s       y     w1      w2     w3     w4
    1.1      2.5   0.848  0.974  -0.948    0.0  0.526
    1.2   -1.948   -0.75  0.974  -0.956  0.003  0.531
    1.3    -2.46  -0.843  0.947  -0.929  0.016  0.504
""")

# From a student's notes, probably written with a language model. The output is rounded near
# saturation, which makes the first correction a third too small.
SIGMOID = """
model: delta_rule
activation: sigmoid
samples:
  - {x: [1, 2], target: 1}
  - {x: [3, 1], target: 0}
weights: [1, 2]
bias: 1
learning_rate: 0.5
decimals: 3
ask: [y, w1, w2, b]
"""
SIGMOID_WORK = table("""
    step      y         b        w1        w2
    1.1   0.998  1.000002  1.000002  2.000004
    1.2   0.998     0.999     0.997     1.999
""")

# From a course handout, whose last row has four decimals in some places and five in another.
BIPOLAR_OR = """
model: delta_rule
activation: linear
samples:
  - {x: [1, 1], target: 1}
  - {x: [1, -1], target: 1}
  - {x: [-1, 1], target: 1}
  - {x: [-1, -1], target: -1}
weights: [0.1, 0.1]
bias: 0.1
learning_rate: 0.1
decimals: 4
"""
BIPOLAR_OR_WORK = table("""
    step       s        e       w1      w2       b
    1.1      0.3      0.7     0.17    0.17    0.17
    1.2     0.17     0.83    0.253   0.087   0.253
    1.3    0.087    0.913   0.1617  0.1783  0.3443
    1.4   0.0043  -1.0043  0.26213  0.2787  0.2439
""")

# From a student's notes, probably written with a language model: the five samples that they work
# of six. The samples are augmented and sign-normalised, and each target is a margin of 1.
MARGINS = """
model: delta_rule
activation: linear
samples:
  - {x: [1, 0, 2], target: 1}
  - {x: [1, 1, 2], target: 1}
  - {x: [1, 2, 1], target: 1}
  - {x: [-1, 3, -1], target: 1}
  - {x: [-1, 2, 1], target: 1}
weights: [1, 0, 0]
learning_rate: 0.1
ask: [s, w1, w2, w3]
"""
MARGINS_WORK = table("""
    step    s    w1    w2     w3
    1.1     1     1     0      0
    1.2     1     1     0      0
    1.3     1     1     0      0
    1.4    -1   0.8   0.6   -0.2
    1.5   0.2  0.72  0.76  -0.12
""")


@pytest.mark.parametrize(
    ("spec", "answers"),
    [
        pytest.param(BIPOLAR_SIGMOID, BIPOLAR_SIGMOID_WORK, id="bipolar sigmoid"),
        pytest.param(SIGMOID, SIGMOID_WORK, id="sigmoid"),
        pytest.param(BIPOLAR_OR, BIPOLAR_OR_WORK, id="bipolar OR"),
        pytest.param(MARGINS, MARGINS_WORK, id="margins"),
    ],
)
def test_right_delta_rule_work_gets_full_marks_as_its_author_rounded_it(spec, answers):
    result = grader.grade(grader.loads(spec), answers)

    assert with_verdict(result, "correct") >= answers.keys()
    assert not result.mistakes
    assert result.score == 1
