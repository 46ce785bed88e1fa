import io
import json
import random
import re
from collections import Counter
from xml.etree import ElementTree
from xml.parsers import expat
from zipfile import ZipFile

import pytest
from click.testing import CliRunner

import grader
from grader.authoring import variants
from grader.cli.main import main
from grader.jobs.exporting import export
from grader.rendering.quizzes.gaps import gaps_without_clues, widest_gap
from grader.specs.loading import bundled
from tests.contract.student import HABITS, Habit, Student, other_value
from tests.rendering.quiz_readers import assessment, clozes, qti_items, visible
from tests.rendering.quiz_takers import (
    checkpoint_order,
    in_blanks,
    in_moodle,
    in_questions,
    sheet_order,
    written,
)
from tests.sheets import ADALINE, exercise as spec_of, lecture

EXAM = """
title: Mid/term
tasks:
  - {spec: perceptron/lecture, points: 10}
  - {question: Why *not* XOR?, points: 2.5}
  - {spec: bayes/screening, points: 6}
variants: {seed: secret}
"""
PLAIN_TAGS = {"div", "p", "h4", "h5", "ul", "li", "table", "tr", "th", "td", "br"}
PLAIN_TAGS |= {"b", "i", "em", "strong", "code", "small", "sub", "sup"}
HOSTILE = r"{1:SA:=x}}#~]]><script>&amp;[gap1]{#1}\*"


def cloze(exercise, lang="en"):
    (question,) = clozes(export(exercise, "moodle", 1, lang).file)
    return question


def run(*arguments):
    return CliRunner().invoke(main, ["export", *map(str, arguments)])


def with_slip(exercise, id):
    slips = {id: other_value(exercise.precision, random.Random(1))}
    return written(Student(exercise, Habit(), slips, carries=False).work())


def slips_in(exercise, order):
    """Answers with a slip in one gap, for each gap that is no branch."""
    ids = dict.fromkeys(id for id, _ in order if exercise.key.by_id[id].line.outcome is None)
    right = written(Student(exercise, Habit()).work())
    slipped = (with_slip(exercise, id) for id in ids)
    found = [own for own in slipped if any(own[gap] != right[gap] for gap in order)]
    assert found
    return found


@pytest.mark.parametrize("name", bundled())
def test_moodle_gives_full_marks_to_every_steady_habit_and_to_no_slip(name):
    exercise = grader.load(name)
    question, order = cloze(exercise), sheet_order(exercise)
    for habit in (None, *HABITS):
        assert in_moodle(question, order, written(Student(exercise, habit).work())) == 1, habit
    for answers in slips_in(exercise, order):
        score = in_moodle(question, order, answers)
        assert score == 0 if len(order) == 1 else 0.5 <= score < 1
    assert set(re.findall(r"<(\w+)", question.source + question.feedback)) <= PLAIN_TAGS
    assert len(question.feedback) < 64_000


@pytest.mark.parametrize("name", bundled())
def test_weights_follow_the_shares(name):
    exercise, weights = grader.load(name), Counter()
    for (id, _), gap in zip(sheet_order(exercise), cloze(exercise).gaps, strict=True):
        weights[exercise.key.by_id[id].line.cell.kind.skill] += gap.weight
    whole = sum(exercise.shares[skill] for skill in weights)
    for skill, weight in weights.items():
        assert abs(weight / weights.total() - exercise.shares[skill] / whole) < 0.0101


@pytest.mark.parametrize("name", bundled())
def test_canvas_marks_a_lone_variant_by_numeric_checkpoints(name):
    exercise = grader.load(name)
    items = qti_items(export(exercise, "qti", 1, "en").file)
    order, worth = checkpoint_order(exercise, in_blanks=False), float(exercise.spec.points or 10)
    for habit in HABITS:
        answers = written(Student(exercise, habit).work())
        assert in_questions(items, order, answers) == pytest.approx(worth), habit
    for answers in slips_in(exercise, order):
        assert in_questions(items, order, answers) < worth - 0.1
    assert [bool(item.feedback) for item in items] == [False] * len(order) + [True]


@pytest.mark.parametrize("name", bundled())
def test_canvas_keeps_a_variants_checkpoints_in_one_question(name):
    exported = export(grader.load(name), "qti", 2, "en")
    for variant, item in zip(exported.pools[0].variants, qti_items(exported.file), strict=True):
        order = checkpoint_order(variant, in_blanks=True)
        answers = written(Student(variant, Habit(goes_on_from_short=True)).work())
        assert in_blanks(item, order, answers) == pytest.approx(1, abs=1e-4)
        for answers in slips_in(variant, order):
            assert in_blanks(item, order, answers) < 0.95


def test_a_checkpoint_names_its_place_and_takes_a_decimal_comma():
    exported = export(grader.load("delta_rule/adaline"), "qti", 2, "en")
    variant, item = exported.pools[0].variants[0], qti_items(exported.file)[0]
    rows = re.findall(r"Epoch (I+), t = (\d)Weighted sum s\[(gap\d+)\]", visible(item.text))
    assert rows
    for epoch, sample, blank in rows:
        value = float(variant.key.by_id[f"{len(epoch)}.{sample}.s"].result)
        assert f"{value:.2f}".replace(".", ",") in item.blanks[f"response_{blank}"]


def test_whole_numbers_are_exact_and_a_box_does_not_show_their_length():
    gaps = [gap for gap in cloze(lecture()).gaps if gap.kind == "NUMERICAL"]
    assert [gaps[0].accepts(each) for each in ("8", "8.001", "7.999")] == [True, False, False]
    assert len({max(text.index(":") for text, _ in gap.alternatives) for gap in gaps}) == 1


def test_a_tolerance_takes_rounding_and_nothing_more():
    spec = "model: delta_rule\nsamples: [{x: [%s], target: 1}]\nweights: [0.1]\ndecimals: 2"
    exact, rounded = (cloze(grader.loads(spec % x)).gaps[0] for x in ("1.7", "1.74"))
    tried = ("0.16", "0.17", "0.174", "0.18")
    assert [each for each in tried if exact.accepts(each)] == ["0.17"]
    assert [each for each in tried if rounded.accepts(each)] == ["0.17", "0.174"]


def test_each_side_of_a_tie_is_right_and_the_question_says_which_to_follow():
    spec = "model: kmeans\nsamples: [[0], [2], [4]]\ncentres: [[0], [4]]\nties: "
    free, settled = (cloze(grader.loads(spec + ties)) for ties in ("any", "last"))
    for question, right in ((free, [True, True]), (settled, [False, True])):
        tie = [gap for gap in question.gaps if gap.kind == "MULTICHOICE"][1]
        assert [is_right for _, is_right in tie.alternatives] == right
    assert "settle each tie" in free.text
    assert "settle each tie" not in settled.text


def test_a_set_with_too_many_ways_is_typed():
    samples = [{"x": [n * n], "target": "AB"[n % 2]} for n in range(12)]
    spec = {"model": "knn", "samples": samples, "classify": [[2]], "k": 3}
    (gap,) = (g for g in cloze(grader.loads(json.dumps(spec))).gaps if g.kind == "SHORTANSWER")
    assert [gap.accepts(each) for each in ("1, 2, 3", "1,2,3", "1, 2, 4")] == [True, True, False]


def test_ask_limits_the_gaps():
    question = cloze(lecture(ask=["2.3.s"]))
    assert question.score(["-16"]) == 1


def test_the_question_has_no_number_of_the_key():
    exercise = grader.load("backprop/logistic")
    key = {f"{float(value):.4f}" for value in exercise.key.values}
    question, item = cloze(exercise), qti_items(export(exercise, "qti", 1, "en").file)[0]
    assert sum(number in question.feedback for number in key) > 10
    assert not [number for number in key if number in question.text + item.text]


def test_the_rows_do_not_show_which_feature_was_split():
    tables = re.findall("<table.*?</table>", cloze(grader.load("id3/loan")).source, re.DOTALL)
    shapes = [tuple(row.count("NUMERICAL") for row in t.split("<tr")) for t in tables if "{" in t]
    assert (len(shapes), len(set(shapes))) == (3, 1)


def hostile():
    names = ((HOSTILE, 0.9), ("=b", 0.1))
    classes = [{"name": name, "prior": 0.5, "likelihood": chance} for name, chance in names]
    spec = {"model": "bayes", "title": HOSTILE, "statement": f"`{HOSTILE}` \1", "classes": classes}
    return grader.loads(json.dumps(spec))


def test_users_text_stays_text_in_moodle():
    question = cloze(hostile())
    assert len(question.gaps) == len(sheet_order(hostile()))
    options = [(visible(text), right) for text, right in question.gaps[-1].alternatives]
    assert options == [(HOSTILE, True), ("=b", False)]
    assert visible(question.text).count(HOSTILE) >= 3
    assert "{" not in question.text
    assert "<script" not in question.name + question.source + question.feedback
    assert "<script" not in question.gaps[-1].alternatives[0][0]


def test_users_text_stays_text_in_canvas():
    item = qti_items(export(hostile(), "qti", 2, "en").file)[0]
    assert visible(item.text).count("[gap1]") == 1
    assert visible(item.text).replace("\u2060", "").count(HOSTILE) >= 3
    assert "<script" not in item.text + item.feedback


def test_an_exam_has_a_category_for_each_task_and_an_essay():
    root = ElementTree.fromstring(export(grader.loads(EXAM), "moodle", 2, "en").file)
    kinds = " ".join(question.get("type") for question in root)
    assert kinds == "category cloze cloze category essay category cloze cloze"
    assert root[3].findtext("category/text") == "$course$/top/Mid∕term/Task 2 · Points: 2.5"
    assert root[4].findtext("defaultgrade") == "2.5"
    assert "<em>not</em>" in root[4].findtext("questiontext/text")


def test_an_exam_has_a_group_for_each_task_that_picks_one():
    package = export(grader.loads(EXAM), "qti", 3, "en").file
    groups = [
        (g.findtext(".//{*}selection_number"), g.findtext(".//{*}points_per_item"), len(g) - 1)
        for g in assessment(package).iterfind(".//{*}section/{*}section")
    ]
    assert groups == [("1", "10", 3), ("1", "6", 3)]
    assert (qti_items(package)[3].kind, qti_items(package)[3].points) == ("essay_question", 2.5)


def test_variants_differ_from_each_other_and_from_the_printed_groups():
    exercise = lecture(variants={"seed": "secret"})
    exported = export(exercise, "moodle", None, "en")
    own = {variants.numbers_of(each) for each in exported.pools[0].variants}
    assert len(own) == 10
    assert not own & {variants.numbers_of(variants.for_group(exercise, i, "")) for i in range(4)}
    question = clozes(exported.file)[0]
    named = grader.variant(exercise, code=question.name[-9:])
    assert in_moodle(question, sheet_order(named), written(Student(named).work())) == 1


def test_it_says_when_there_are_fewer_variants():
    exercise = lecture(variants={"seed": "s", "keep": ["samples", "weights", "bias"]})
    assert export(exercise, "moodle", 5, "en").notes == ["Different variants found: only 1 of 5."]


def test_the_command_tells_the_limits_and_the_drawn_seed():
    result = run("perceptron/lecture", "--to", "moodle", "-n", 2, "--lang", "en")
    first, second = clozes(result.stdout_bytes)
    assert first.text != second.text
    for told in (result.stderr, first.text):
        assert "cannot carry an error forward" in told
        assert "reveal the number of epochs" in told
    assert "drawn with a seed made from it" in result.stderr


def test_a_package_has_the_same_bytes_each_time():
    first, second = (export(lecture(), "qti", 2, "ru").file for _ in range(2))
    assert first == second
    assert {entry.date_time[0] for entry in ZipFile(io.BytesIO(first)).infolist()} == {1980}


def test_no_input_is_overwritten(tmp_path):
    task, spec = tmp_path / "task.yaml", "model: hebb\nsamples: [{x: [1], target: 1}]\nweights: [0]"
    task.write_text(spec)
    (tmp_path / "exam.yaml").write_text("tasks: [{spec: task.yaml, points: 1}]")
    result = run(tmp_path / "exam.yaml", "--to", "moodle", "-o", task)
    assert "also an input" in result.stderr
    assert (result.exit_code, task.read_text()) == (1, spec)


@pytest.mark.parametrize("options", [("-n", 201), ("-n", 0), ("-o", "quiz.zip")])
def test_wrong_calls(options):
    assert run("perceptron/lecture", "--to", "moodle", *options).exit_code == 2


@pytest.mark.parametrize(
    ("keys", "to", "count", "cause"),
    [
        ({"weights": "student"}, "moodle", 1, "cannot choose their own numbers"),
        ({"ask": ["stop"]}, "moodle", 1, "nothing that a quiz can mark"),
        ({"epochs": 40}, "moodle", 1, "the limit is 900"),
        ({"epochs": 40}, "qti", 200, "give a smaller -n"),
        ({"statement": "word " * 3500}, "qti", 1, "Canvas takes"),
    ],
)
def test_what_cannot_be_exported_is_refused(keys, to, count, cause):
    with pytest.raises(grader.InputError, match=cause):
        export(lecture(**keys), to, count, "en")


def test_no_variant_magnifies_rounding_until_anything_is_right():
    (pool,) = export(grader.load("delta_rule/adaline"), "moodle", 3, "en").pools
    assert [widest_gap(each).units <= 40 for each in pool.variants] == [True] * 3


def test_an_author_is_told_if_their_own_numbers_do():
    samples = [{"x": [5, 4], "target": 1}, {"x": [-5, 3], "target": -1}]
    spec = spec_of(ADALINE, samples=samples, learning_rate=0.13, epochs=3, decimals=2)
    assert ["Rounding adds up" in note for note in export(spec, "moodle", 1, "en").notes] == [True]


def test_nor_do_canvas_checkpoints_show_which_feature_was_split():
    tree = grader.load("id3/loan")
    ids = [gap.event.id for gap in gaps_without_clues(tree)]
    assert [id for id in ids if id.startswith("2.")] == [
        *("2.entropy", "2.1.gain", "2.2.gain", "2.3.gain", "2.feature")
    ]


def restarting(rng, **keys):
    """Two epochs on random numbers, so that the updates fall in any of the rows."""
    samples = [{"x": [x, rng.randint(-3, 3)], "target": rng.choice((1, -1))} for x in (1, 2, 3)]
    spec = {"model": "perceptron", "samples": samples, "weights": [1, rng.randint(-2, 2)]}
    return grader.loads(json.dumps(spec | {"order": "restart", "epochs": 2} | keys))


def shown_gaps(exercise):
    """Each cell of the answers' tables that has a gap, as a student sees it."""
    answers = cloze(exercise).source.partition(">Answers<")[2]
    cells = [re.findall(r"(?s)<td>(.*?)</td>", row) for row in answers.split("<tr")]
    return str([[look_of(cell) for cell in row] for row in cells])


def look_of(cell):
    if found := re.fullmatch(r"\{\d+:MULTICHOICE:(.*)\}", cell):
        return found[1].replace("=", "")
    return "box" if "NUMERICAL" in cell else None


@pytest.mark.parametrize("keys", [{}, {"ask": ["y", "2.3.s", "final.w1"]}])
def test_a_quiz_gives_no_hint_of_where_an_epoch_restarts(keys):
    rng = random.Random(1)
    exercises = [restarting(rng, **keys) for _ in range(20)]
    assert len({frozenset(each.key.by_id) for each in exercises}) > 3
    (shown,) = set(map(shown_gaps, exercises))
    assert "box" in shown
    checkpoints = {tuple(gap.event.id for gap in gaps_without_clues(each)) for each in exercises}
    assert len(checkpoints) == 1


def test_moodles_parser_drops_no_white_space():
    """It ignores each piece of text that the XML parser hands over with only white space in it."""
    xml, pieces = export(lecture(statement="a ]]> b"), "moodle", 1, "en").file, []
    parser = expat.ParserCreate()
    parser.CharacterDataHandler = lambda piece: pieces.append(piece * bool(piece.strip()))
    parser.Parse(xml, True)
    (question,) = clozes(xml)
    assert "</i> &gt; " in question.source
    for line in (*question.source.splitlines(), *question.feedback.splitlines()):
        assert line.strip() in "".join(pieces)
