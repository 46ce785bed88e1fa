import random

import pytest

import grader
from tests.sheets import values

SPEC = """\
model: perceptron
samples:
  - {x: [1, 1], target: 1}
  - {x: [3, 2], target: -1}
weights: [2, 3]
bias: 3
"""


def problems(text):
    with pytest.raises(grader.InputError) as refusal:
        grader.loads(text, "spec.yaml")
    return refusal.value.problems


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("perceptron", "perceptorn", 1, "did you mean 'perceptron'?"),
        ("model: perceptron\n", "", 1, "'model' is missing"),
        ("bias: 3", "bais: 3", 6, "did you mean 'bias'?"),
        ("target: 1}", "target: 1, y: 1}", 3, "unknown key 'y'"),
        ("bias: 3", "bias: 3\nbias: 4", 7, "repeated from line 6"),
        ("[3, 2]", "[3, 2, 1]", 4, "its length is 3, but the other lists have 2"),
        ("[2, 3]", "[2]", 5, "its length is 1"),
        ("target: -1", "target: 0", 4, "or set activation: unipolar"),
        ("[2, 3]", "[0,5, 1]", 5, "decimal comma"),
        ("bias: 3", "bias: 0,5", 6, "decimal comma"),
        ("bias: 3", "stop: {tolerance: 0,5}", 6, "decimal comma"),
        ("bias: 3", "bias: 1/0", 6, "divides by zero"),
        ("bias: 3", "bias: .inf", 6, "is not a number"),
        ("bias: 3", "bias: 1:30", 6, "is not a number"),
        ("bias: 3", "bias:", 6, "the value is missing"),
        ("bias: 3", "bias: " + "9" * 41, 6, "at most 40 characters"),
        ("bias: 3", "bias: 1e99", 6, "out of range"),
        ("[2, 3]", "2", 5, "write a list"),
        ("weights: [2, 3]\n", "", 1, "'weights' is missing"),
        ("bias: 3", "bias: 3\nthreshold: 1", 7, "together with 'bias'"),
        ("bias: 3", "at_zero: hihg", 6, "did you mean 'high'?"),
        ("bias: 3", "epochs: 1.5", 6, "a whole number from 1 to 1000"),
        ("bias: 3", "learning_rate: 0", 6, "above 0"),
        ("bias: 3", "ask: [w3]", 6, "there is no value 'w3'"),
        ("bias: 3", "epochs: 1\nask: [9.1.s]", 7, "none of these values"),
        ("bias: 3", "symbols: {targte: t}", 6, "did you mean 'target'?"),
        ("bias: 3", "symbols: {s: <b>}", 6, "write a few letters"),
        ("bias: 3", "symbols: {target: y}", 6, "'y' has this letter too"),
        ("samples:", 'title: "Homework\nsamples:', 2, "not valid YAML"),
        ("bias: 3", "marking: {shares: {sum: 1}}", 6, "did you mean 'sums'?"),
        ("bias: 3", "bias: &b 3\nthreshold: *b", 7, "alias"),
        ("[2, 3]", "[2, 3", 5, "not valid YAML"),
        ("  - {x: [3", "\t- {x: [3", 4, "tab"),
        ("bias: 3", "---\nmodel: perceptron", 7, "second YAML document"),
        ("perceptron", "delta_rule\nactivation: bipolar", 2, "perceptron with rule: error"),
        ("perceptron", "delta_rule\nactivation: sigmoid", 5, "cannot give the target -1"),
        ("perceptron", "delta_rule\nepochs: 50", 1, "diverges"),
    ],
)
def test_an_error_names_its_line_cause_and_remedy(old, new, line, words):
    (problem,) = problems(SPEC.replace(old, new))
    assert str(problem).startswith(f"spec.yaml:{line}: ")
    assert words in problem.message


def test_all_of_a_files_errors_come_at_once():
    text = SPEC.replace("[1, 1]", "[1/0, 1, 1]").replace("-1}", "0}") + "bias: 4\nepoch: 2\n"
    assert [problem.line for problem in problems(text)] == [3, 3, 4, 7, 8]
    assert len(problems(text.replace("perceptron", "perceptorn"))) == 6


def test_errors_past_a_hundred_are_not_listed():
    found = problems(SPEC.replace("[2, 3]", str(["x"] * 5000)))
    assert (len(found), sum("more errors" in problem.message for problem in found)) == (101, 1)


def test_a_misspelt_activation_does_not_blame_the_targets():
    (problem,) = problems(SPEC.replace("-1}", "0}") + "activation: unipolr\n")
    assert "did you mean 'unipolar'?" in problem.message


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "empty"),
        (b"# only a comment\n", "empty"),
        (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00", "binary"),
        (b"#" * 300_000, "limit of 250,000 bytes"),
        (b"a: " + b"[" * 100_000, "limit of 20"),
        (b"a: [" + b"1," * 100_000 + b"]", "limit of 15,000"),
    ],
    ids=range(6),
)
def test_a_file_that_is_no_spec_is_refused(tmp_path, content, words):
    (tmp_path / "spec.yaml").write_bytes(content)
    with pytest.raises(grader.InputError, match=words):
        grader.load(tmp_path / "spec.yaml")


def test_a_run_past_the_limit_of_events_is_refused():
    (problem,) = problems(
        SPEC.replace("weights", "  - {x: [1, 2], target: 1}\nweights") + "epochs: 1000"
    )
    assert "limit of 20,000 events" in problem.message


def test_an_unknown_exercise_suggests_the_nearest():
    with pytest.raises(grader.InputError, match="did you mean 'perceptron/lecture'"):
        grader.load("perceptron/lectrue")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1250"])
def test_a_spec_as_windows_saves_it(tmp_path, encoding):
    text = SPEC + "title: Ćwiczenie z uczenia sieci, część pierwsza\n"
    (tmp_path / "spec.yaml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    page = grader.render(grader.solve(grader.load(tmp_path / "spec.yaml")), "text")
    assert page == grader.render(grader.solve(grader.loads(text)), "text")


def test_a_spec_pasted_with_no_break_spaces():
    assert values(grader.loads(SPEC.replace(" ", "\u00a0"))) == values(grader.loads(SPEC))


def test_numbers_are_read_as_written():
    text = SPEC.replace("[1, 1]", "[1,1]").replace("[2, 3]", "[010, −1/2]").replace("3\n", "1e-1\n")
    assert values(grader.loads(text))["1.1.s"] == "9.6"


def test_a_mangled_spec_loads_or_is_refused_but_never_crashes():
    rng = random.Random(3)
    whole = (
        SPEC + "stop: {max_epochs: 3}\nclassify: [[1, 2]]\nmarking: {shares: {sums: 1}}\nask: [s]\n"
    )
    refused = 0
    for _ in range(600):
        start = rng.randrange(len(whole))
        piece = rng.choice(
            ["", "[]", "{}", "[[1]]", "{a: 1}", "x", ",", ": ", "\n", "student", "-"]
        )
        try:
            grader.loads(whole[:start] + piece + whole[start + rng.randrange(8) :])
        except grader.InputError:
            refused += 1
    assert 400 < refused < 600
