"""Practice, attempts, deadlines, and what a student may see when."""

import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from grader.models import BUNDLED
from grader.specs.loading import bundled
from grader.web import sheets
from grader.web.models import Assignment, Release, Sheet, Submission
from tests.web.world import TOMORROW, YESTERDAY, confirm, fill_in, hidden_in, spec, text_of, url


def hand_in(client, assignment, answers):
    return confirm(client, fill_in(client, assignment, answers, action="hand-in"))


def upload(client, assignment, name, data):
    return client.post(
        url("upload", assignment), {"files": SimpleUploadedFile(name, data)}, follow=True
    )


def test_before_release_right_and_wrong_work_look_the_same(world):
    """The same values are typed for two specs that differ only in what is right."""
    pages, answers = [], None
    for at_zero in ("low", "high"):
        assignment = world.assign(
            spec(weights=[0, 0], bias=0, at_zero=at_zero), deadline=TOMORROW, attempts=2
        )
        answers, client = answers or world.key(assignment), world.student()
        seen = [
            fill_in(client, assignment, answers, "save"),
            fill_in(client, assignment, answers, "save", action="hint"),
        ]
        seen.append(upload(client, assignment, "a.json", json.dumps({"answers": answers}).encode()))
        seen += [
            shown := fill_in(client, assignment, answers, action="hand-in"),
            confirm(client, shown),
        ]
        seen += [
            client.get(url("result", Submission.objects.last())),
            client.get(url("solution", assignment)),
        ]
        texts = [
            re.sub(r"(?s)<h2>Rules.*?</ul>|\d{4}-\d\d-\d\d \d\d:\d\d", "", each.content.decode())
            for each in seen
        ]
        pages.append(
            [
                re.sub(
                    r'(href|action|hx-post|data-draft)="[^"]*"|<input type="hidden"[^>]*>', "", each
                )
                for each in texts
            ]
        )
    assert [each.score == 1 for each in Submission.objects.order_by("pk")] == [True, False]
    assert pages[0] == pages[1]
    assert "%" not in text_of(client.get(url("course", world.course)))


def test_marks_and_then_solutions_are_shown_when_they_are_due(world):
    assignment, client = (
        world.assign(deadline=TOMORROW, solutions=Release.AFTER_DEADLINE),
        world.student(),
    )
    submission = world.hand_in(assignment, changes={"3.4.check_s": "99"})
    Sheet.objects.filter(pk=sheets.issued_to(assignment, world.students[1]).pk).update(
        deadline=TOMORROW
    )

    def shown():
        text = text_of(client.get(url("result", submission)))
        return (
            "Score" in text,
            "Should be" in text,
            client.get(url("solution", assignment)).status_code,
        )

    assert shown() == (False, False, 403)
    Assignment.objects.update(deadline=YESTERDAY)
    assert shown() == (True, False, 403)  # another student has an extension
    Sheet.objects.update(deadline=None)
    assert shown() == (True, True, 200)


def test_no_solution_is_shown_to_one_who_may_still_hand_in(world):
    assignment = world.assign(attempts=2, marks=Release.AT_ONCE, solutions=Release.AT_ONCE)
    seen = []
    for _ in range(2):
        world.hand_in(assignment)
        seen.append(world.student().get(url("solution", assignment)).status_code)
    assert seen == [403, 200]


def test_attempts_deadlines_and_extensions(world):
    assignment, client = world.assign(attempts=1, deadline=TOMORROW), world.student()
    shown = fill_in(client, assignment, {"1.1.s": "1"}, action="hand-in")
    assert [confirm(client, shown).status_code for _ in range(2)] == [200, 200]
    assert hand_in(client, assignment, {"1.1.s": "2"}).status_code == 409
    Assignment.objects.update(deadline=YESTERDAY, attempts=5)
    assert "deadline has passed" in text_of(hand_in(client, assignment, {"1.1.s": "2"}))
    extension = {"action": "extend", "deadline": "2099-01-01T10:00", "extra_attempts": 0}
    world.staff.post(url("sheet", assignment, world.students[0]), extension)
    assert hand_in(client, assignment, world.key(assignment)).status_code == 200
    assert (Submission.objects.count(), world.sheet(assignment).score) == (2, 1)


def test_only_what_was_shown_is_handed_in(world):
    assignment, client = world.assign(), world.student()
    shown = fill_in(client, assignment, {"1.1.s": "1/2"}, action="hand-in")
    assert " 0.5 " in text_of(shown)
    fill_in(client, assignment, {"1.1.y": "1"}, "save")
    assert (confirm(client, shown).status_code, Submission.objects.count()) == (409, 0)
    assert sheets.draft_of(world.sheet(assignment)) == {"1.1.s": "1/2", "1.1.y": "1"}


@pytest.mark.parametrize(
    ("counts_best", "second", "standing"), [(False, "99", 0), (True, "99", 1), (True, "?", 1)]
)
def test_the_last_or_the_best_attempt_counts(world, counts_best, second, standing):
    assignment = world.assign(counts_best=counts_best)
    world.hand_in(assignment)
    world.hand_in(assignment, changes={"3.4.check_s": second})
    assert int(world.sheet(assignment).score) == standing


def test_a_file_is_marked_as_its_senders_whatever_it_says(world):
    assignment, client = world.assign(), world.student()
    head = {"student": "s1", "variant": world.exercise(assignment, 1).code}
    for index, standing in ((0, ("graded", 1)), (1, ("review", None))):
        data = json.dumps(head | {"answers": world.key(assignment, index)}).encode()
        confirm(client, upload(client, assignment, "a.json", data))
        assert (world.sheet(assignment).status, world.sheet(assignment).score) == standing
    assert world.sheet(assignment, 1).status == ""
    assert bytes(Submission.objects.last().files.get().data) == data


def test_a_file_can_fill_the_form_and_a_damaged_one_costs_no_attempt(world):
    assignment, client = world.assign(attempts=1), world.student()
    refused = upload(client, assignment, "a.xlsx", b"PK\x03\x04")
    assert (refused.status_code, "damaged" in text_of(refused)) == (400, True)
    upload(client, assignment, "a.json", json.dumps({"answers": world.key(assignment)}).encode())
    client.post(url("uploaded", assignment), {"action": "copy"})
    assert hand_in(client, assignment, {}).status_code == 200
    assert world.sheet(assignment).score == 1


def test_what_a_student_sends_stays_text(world):
    assignment, client = world.assign(), world.student()
    attack = '"><script>alert(1)</script>\0'
    seen = [
        fill_in(client, assignment, {"1.1.s": attack, "1.stop": attack}, route)
        for route in ("save", "work")
    ]
    seen += [shown := fill_in(client, assignment, {}, action="hand-in"), confirm(client, shown)]
    confirm(client, upload(client, assignment, "a.html", f"<p>s = 1</p>{attack[:-1]}".encode()))
    for each in Submission.objects.all():
        seen += [world.staff.get(url(name, each)) for name in ("review", "result")]
    seen += [world.staff.get(url(name, assignment)) for name in ("queue", "report")]
    assert [(each.status_code, b"<script>" in each.content) for each in seen] == [(200, False)] * 10
    file = world.staff.get(url("file", each, each.files.get()))
    assert (file["Content-Type"], file["Content-Disposition"][:10]) == (
        "application/octet-stream",
        "attachment",
    )


def test_each_assignment_has_its_own_numbers(world):
    made = [world.assign(), world.assign(), world.assign(is_practice=True)]
    assert len({each.seed for each in made}) == 3
    assert len({json.dumps(world.key(each)) for each in made}) == 3


def test_practice_never_shows_a_graded_assignments_numbers(world):
    few = "model: knn\nk: 1\nclassify: [0]\nsamples: [{x: 1, target: A}, {x: 9, target: B}]\n"
    few += "variants: {seed: a, keep: [samples]}"
    practice, client = world.assign(few, is_practice=True), world.student()
    graded = [world.assign(few), world.assign(few.rpartition("\n")[0])]
    theirs, seen = [world.key(each) for each in graded], []
    for _ in range(12):
        assert fill_in(client, practice, {}, action="variant").status_code == 200
        seen.append(world.key(practice))
    assert not any(each in seen for each in theirs)
    only = spec(variants={"seed": "a", "keep": ["x", "target", "weights", "bias"]})
    world.assign(only)
    assert client.get(url("work", world.assign(only, is_practice=True))).status_code == 409


def test_practice_shows_no_other_numbers_with_mostly_the_same_results(world):
    bayes = bundled()["bayes/screening"].read_text("utf-8")
    world.assign(bayes)
    other_losses = bayes + "variants: {seed: a, keep: [likelihood]}"
    practice = world.assign(other_losses, is_practice=True)
    assert world.student().get(url("work", practice)).status_code == 409


def test_further_points_or_another_rule_make_no_other_numbers(world):
    kept = {"seed": "a", "keep": ["x", "target", "weights", "bias", "classify"]}
    world.assign(spec())
    practice = world.assign(spec(variants=kept, classify=[[1, 1]], rule="error"), is_practice=True)
    assert world.student().get(url("work", practice)).status_code == 409


def test_a_solution_never_comes_before_the_marks(world):
    assignment = world.assign(attempts=1, marks=Release.NOT_YET, solutions=Release.AT_ONCE)
    assert "Score" not in text_of(world.student().get(url("result", world.hand_in(assignment))))
    assert world.student().get(url("solution", assignment)).status_code == 403


def test_the_plot_does_not_find_the_clusters_for_the_student(world):
    practice = world.assign(bundled()["kmeans/plane"].read_text("utf-8"), is_practice=True)
    first = {id: value for id, value in world.key(practice).items() if id.startswith("1.")}
    shown = [text_of(fill_in(world.student(), practice, each, "save")) for each in ({}, first)]
    assert ["Samples" in each for each in shown] == [True, False]


def test_practice_left_open_stops_once_graded_work_has_its_numbers(world):
    only = spec(variants={"seed": "a", "keep": ["x", "target", "weights", "bias"]})
    practice, client = world.assign(only, is_practice=True), world.student()
    hint = hidden_in(client.get(url("work", practice))) | {"action": "hint"}
    world.key(world.assign(only))
    replies = (client.post(url(route, practice), hint, follow=True) for route in ("save", "work"))
    assert [reply.status_code for reply in replies] == [409, 409]


def test_a_page_left_open_cannot_write_on_a_new_variant(world):
    practice, client = world.assign(is_practice=True), world.student()
    old = hidden_in(client.get(url("work", practice)))
    fill_in(client, practice, {}, action="variant")
    assert client.post(url("save", practice), old | {"v:1.1.s": "1"}).status_code == 409


@pytest.mark.parametrize("model", BUNDLED)
def test_each_model_can_be_practised_to_the_end_with_hints(world, model):
    text = next(file for name, file in bundled().items() if name.startswith(f"{model}/")).read_text(
        "utf-8"
    )
    practice, client = (
        world.assign(text, is_practice=True),
        world.student(headers={"Accept-Language": "ru"}),
    )
    right = list(world.key(practice).items())
    for count in (0, len(right) // 2):
        state = {}
        for level in "123":
            reply = fill_in(client, practice, dict(right[:count]), "save", action="hint", **state)
            state = hidden_in(reply)
            assert state["level"] == level
    done = fill_in(client, practice, dict(right), "save").content.decode()
    assert ('class="done"' in done, "100%" in done, "note wrong" in done) == (True, True, False)
