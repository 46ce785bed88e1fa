"""New versions of a spec, and marking again under them."""

import io
import json
import re
import zipfile

import pytest

import grader
from grader.web import regrades, submissions, tasks
from grader.web.models import Event, Job, Submission
from tests.sheets import key
from tests.web.world import VARIED, confirm, fill_in, run_jobs, spec, text_of, url

SLIP = {"3.4.check_s": "99"}
GAUSSIAN = """model: gaussian_bayes
classes:
  - {name: k1, samples: [[0, 0], [2, 0], [2, 2], [0, 2]]}
  - {name: k2, samples: [[3, 4], [7, 4], [7, 6], [3, 6]]}
classify: [[3, 2]]
covariance: """


def regraded(world, assignment, text, between=lambda: None):
    world.staff.post(url("edit-spec", assignment), {"spec": text})
    world.staff.post(url("regrade", assignment))
    run_jobs()
    preview = Job.objects.latest("pk")
    between()
    for _ in range(2):
        world.staff.post(url("apply", preview))
    run_jobs()
    return preview


def test_issued_sheets_keep_their_version(world):
    assignment = world.assign(spec())
    old = world.key(assignment)
    world.staff.post(url("edit-spec", assignment), {"spec": spec(weights=[1, 1])})
    assert (world.key(assignment) == old, world.key(assignment, 1) == old) == (True, False)
    assert [world.hand_in(assignment, index).score for index in (0, 1)] == [1, 1]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("model: kmeans\nsamples: [[1], [2]]\ncentres: [[1], [2]]", "keeps its model"),
        ("tasks: [{spec: perceptron/lecture, points: 1}]", "one exercise"),
        (spec(look={"templates": "."}), "logo or templates"),
        ("model: perceptron\nsamples: 3", "Line 2"),
        (spec(variants={"seed": "a", "ranges": {"x": [0, 0]}}), "variant"),
    ],
)
def test_a_spec_that_cannot_serve_is_refused_and_stays_in_the_editor(world, text, words):
    assignment = world.assign()
    reply = world.staff.post(url("edit-spec", assignment), {"spec": text})
    assert (reply.status_code, assignment.versions.count()) == (400, 1)
    assert (words in text_of(reply), text.split()[-1] in text_of(reply)) == (True, True)


def test_a_regrade_keeps_each_students_numbers_and_every_manual_mark(world):
    assignment = world.assign()
    taught = world.exercise(assignment).with_values({("epoch_error",): "running"}, 1000)
    first = submissions.hand_in(
        world.sheet(assignment), submissions.Work("en", key(taught)), "form"
    )[0]
    second, third = (world.hand_in(assignment, index) for index in (1, 2))
    world.staff.post(
        url("review", second), {"action": "mark", "score": "72,5 %", "comment": "Good"}
    )

    def nothing_has_changed_yet():
        assert (
            world.sheet(assignment).score == pytest.approx(first.score) or first.status == "review"
        )
        world.staff.post(url("review", third), {"action": "correct", "values": "3.4.check_s = 99"})

    later = spec(variants={"seed": "tests"}, epoch_error="running")
    preview = regraded(world, assignment, later, nothing_has_changed_yet)
    assert first.score < 1
    assert [world.sheet(assignment, n).score for n in (0, 1)] == [1, 0.725]
    assert [each.version.number for each in Submission.objects.order_by("pk")] == [2, 2, 1]
    assert "The manual mark stays" in text_of(world.staff.get(url("job", preview)))
    assert list(Event.objects.filter(action="regraded").values_list("who", "detail")) == [
        ("Instructor", "2")
    ]
    assert "Regraded submissions: 2" in text_of(world.staff.get(url("log", world.course)))


def test_a_regrade_keeps_fixed_numbers_too_and_holds_for_the_next_attempt(world):
    assignment = world.assign(spec())
    answers = {id: value for id, value in world.key(assignment).items() if id.endswith(".s")}

    def score():
        return submissions.hand_in(
            world.sheet(assignment), submissions.Work("en", answers), "form"
        )[0].score

    assert score() < 0.5
    regraded(world, assignment, spec(weights=[5, -1], ask=["s"]))
    assert (world.sheet(assignment).score, score()) == (1, 1)


def test_correcting_a_value_takes_back_an_accepted_score_and_no_other(world):
    assignment = world.assign(spec())
    address = url("review", world.hand_in(assignment, changes={"1.1.s": "?"}))
    world.staff.post(address, {"action": "accept"})
    regraded(world, assignment, spec(marking={"shares": {"sums": 80}}))
    world.staff.post(address, {"action": "correct", "values": "1.1.s = 8"})
    assert world.sheet(assignment).score == 1
    world.staff.post(address, {"action": "mark", "score": "100"})
    world.staff.post(address, {"action": "correct", "values": "1.1.s = 3"})
    assert world.sheet(assignment).score == 1


def test_a_job_that_runs_twice_takes_effect_once(world):
    assignment = world.assign()
    world.hand_in(assignment, changes=SLIP)
    preview = regraded(world, assignment, VARIED)
    regrades.preview(preview)
    regrades.apply(preview.regrade)
    assert (Submission.objects.get().revision, Event.objects.filter(action="regraded").count()) == (
        1,
        1,
    )


def test_a_word_in_place_of_numbers_is_a_rule_that_a_regrade_changes(world):
    assignment = world.assign(GAUSSIAN + "shared")
    work = submissions.Work("en", key(grader.loads(GAUSSIAN + "per_class")))
    assert submissions.hand_in(world.sheet(assignment), work, "form")[0].score != 1
    regraded(world, assignment, GAUSSIAN + "per_class")
    assert world.sheet(assignment).score == 1


def test_no_work_is_marked_on_givens_that_its_student_never_had(world):
    assignment = world.assign(spec())
    world.hand_in(assignment)
    preview = regraded(world, assignment, spec(classify=[[1, 2]]))
    assert world.sheet(assignment).score == 1
    assert "stay as they are: 1." in text_of(world.staff.get(url("job", preview)))


def test_after_a_regrade_the_form_and_the_print_follow_the_new_rules(world):
    assignment, student = world.assign(), world.student()
    confirm(student, fill_in(student, assignment, world.key(assignment), action="hand-in"))
    regraded(world, assignment, spec(variants={"seed": "tests"}, epoch_error="none", epochs=1))
    confirm(student, fill_in(student, assignment, world.key(assignment), action="hand-in"))
    counted = world.sheet(assignment).counted
    assert (counted.status, json.loads(counted.answers)) == ("graded", world.key(assignment))
    tasks.start(assignment, Job.Kind.PACK, world.instructor, format="md")
    run_jobs()
    made = zipfile.ZipFile(io.BytesIO(Job.objects.latest("pk").output))
    own = world.exercise(assignment).labelled(student="s0", name="Simulated 0000")
    printed = made.read("version-1-regraded-2/sheets/Simulated-0000_s0.md").decode()
    assert printed == grader.sheet(own, "md")


def test_work_that_a_regrade_missed_is_counted(world):
    assignment = world.assign()
    world.hand_in(assignment)
    preview = regraded(world, assignment, f"{VARIED}\n#", lambda: world.hand_in(assignment))
    for address in (url("job", preview.regrade), url("assignment", assignment)):
        assert "earlier version of the spec: 1." in text_of(world.staff.get(address))
    regraded(world, assignment, f"{VARIED}\n#")
    assert "earlier version" not in text_of(world.staff.get(url("assignment", assignment)))


def test_the_staff_try_the_latest_version(world):
    assignment = world.assign(spec())
    assert "7531" not in text_of(world.staff.get(url("work", assignment)))
    world.staff.post(url("edit-spec", assignment), {"spec": spec(weights=[7531, 1], epochs=1)})
    assert "7531" in text_of(world.staff.get(url("work", assignment)))


def test_a_layers_activation_is_a_rule_that_a_regrade_changes(world):
    network = """model: forward_pass
samples: [{x: [1, 2]}]
layers: [{weights: [[%s, 0.2]], activation: %s}]"""
    assignment = world.assign(network % (0.5, "sigmoid"))
    work = submissions.Work("en", key(grader.loads(network % (0.5, "tanh"))))
    assert submissions.hand_in(world.sheet(assignment), work, "form")[0].score != 1
    regraded(world, assignment, network % (0.7, "tanh"))
    assert world.sheet(assignment).score == 1


def previewed(world, assignment, text):
    world.staff.post(url("edit-spec", assignment), {"spec": text})
    world.staff.post(url("regrade", assignment))
    run_jobs()
    return Job.objects.latest("pk")


def test_an_accepted_score_is_marked_again_and_shown_in_the_preview(world):
    assignment, mended = world.assign(spec(epoch_error="none", learning_rate=3)), spec()
    answers = submissions.Work("en", key(grader.loads(mended)))
    work = submissions.hand_in(world.sheet(assignment), answers, "form")[0]
    assert work.status == "review"
    world.staff.post(url("review", work), {"action": "accept"})
    preview = previewed(world, assignment, mended)
    assert "accepted 100% " in text_of(world.staff.get(url("job", preview)))
    assert world.sheet(assignment).score == work.score < 1
    world.staff.post(url("apply", preview))
    run_jobs()
    assert (world.sheet(assignment).score, Submission.objects.get().manual_score) == (1, None)
    assert f"{round(100 * work.score, 1):g}% 100%" in text_of(world.staff.get(url("job", preview)))


def test_an_accepted_score_that_a_regrade_confirms_stays_accepted(world):
    assignment = world.assign(spec())
    work = world.hand_in(assignment, changes={"1.1.s": "?"})
    world.staff.post(url("review", work), {"action": "accept"})
    regraded(world, assignment, spec(title="Renamed"))
    assert (world.sheet(assignment).score, Submission.objects.get().version.number) == (
        work.score,
        2,
    )


@pytest.mark.parametrize("is_queued", [False, True])
def test_a_preview_is_refused_once_another_version_is_saved(world, is_queued):
    assignment = world.assign(spec())
    world.hand_in(assignment)
    preview = previewed(world, assignment, spec(epoch_error="running"))
    if is_queued:
        world.staff.post(url("apply", preview))
    world.staff.post(url("edit-spec", assignment), {"spec": spec(title="Third")})
    run_jobs()
    reply = world.staff.post(url("apply", preview))
    run_jobs()
    assert (reply.status_code, "Make a new preview" in text_of(reply)) == (409, True)
    sheet = world.sheet(assignment)
    assert (sheet.score, sheet.rules, sheet.counted.version.number) == (1, None, 1)


def test_sheets_that_are_out_get_the_new_rules(world):
    assignment, later = world.assign(), spec(variants={"seed": "tests"}, ask=["s"])
    sums = {id: value for id, value in world.key(assignment).items() if id.endswith(".s")}
    preview = previewed(world, assignment, later)
    assert "opened or printed earlier: 1." in text_of(world.staff.get(url("job", preview)))
    world.staff.post(url("apply", preview))
    run_jobs()
    work = submissions.Work("en", files=[("s0.json", json.dumps({"answers": sums}).encode())])
    assert submissions.hand_in(world.sheet(assignment), work, "class_upload")[0].score == 1


def test_so_does_a_sheet_that_the_command_printed(world):
    assignment, printed = world.assign(), grader.variant(grader.loads(VARIED), "s1")
    regraded(world, assignment, spec(variants={"seed": "tests"}, ask=["s"], weights=[3, 2]))
    world.staff.get(url("paper", assignment), {"code": printed.code})
    sums = {id: value for id, value in key(printed).items() if id.endswith(".s")}
    assert world.key(assignment, 1) == sums


def test_the_preview_tells_attempts_apart_and_shows_the_mark_that_counts(world):
    assignment = world.assign(spec())
    world.hand_in(assignment, changes=SLIP)
    world.hand_in(assignment)
    preview = previewed(world, assignment, spec(marking={"shares": {"checks": 80}}))
    page = text_of(world.staff.get(url("job", preview)))
    assert "Students whose mark that counts would change: 0." in page
    assert re.search(
        r"No. 1, typed in the form, \d{4}-.* UTC [\d.]+% [\d.]+% 100% from other work", page
    )


BAYES = """model: bayes
classes: [{name: a, prior: %s, likelihood: 0.2}, {name: b, prior: %s, likelihood: 0.4}]"""
NORMAL = """model: gaussian_bayes
classes:
  - {name: a, prior: %s, mean: [0], variance: 1}
  - {name: b, prior: %s, mean: [3], variance: 1}
classify: [[1]]"""
NAIVE = """model: naive_bayes
columns: [sky, play]
rows: [[sun, a], [rain, a], [sun, a], [rain, b], [sun, b]]
classify: [[sun]]
"""
NAIVE_WITH_PRIORS = NAIVE + "priors: {a: %s, b: %s}"


@pytest.mark.parametrize(
    ("first", "later"),
    [
        *((text % (0.7, 0.3), text % (0.1, 0.9)) for text in (BAYES, NORMAL, NAIVE_WITH_PRIORS)),
        (NAIVE, NAIVE_WITH_PRIORS % (0.1, 0.9)),
        (NAIVE_WITH_PRIORS % (0.1, 0.9), NAIVE),
        (NAIVE, NAIVE.replace("[[sun]]", "[[rain]]")),
        (NAIVE, NAIVE.replace("sky", "weather")),
    ],
)
def test_work_that_was_right_for_the_data_on_its_sheet_keeps_its_mark(world, first, later):
    assignment = world.assign(first)
    world.hand_in(assignment)
    regraded(world, assignment, later)
    sheet = world.sheet(assignment)
    assert (sheet.score, sheet.counted.version.number) == (1, 2)
