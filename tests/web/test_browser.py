"""An instructor and a student, in headless Chromium."""

import csv
import io
import json
import zipfile

import pytest
from playwright.sync_api import expect

import grader
from grader.models import BUNDLED
from grader.specs.loading import bundled
from grader.web.models import Release
from tests.sheets import ANSWERS, key
from tests.web.browsing import field, go, joined, look_at, press, put
from tests.web.servers import Server
from tests.web.world import VARIED, spec


def downloaded(page, name):
    with page.expect_download() as download:
        go(page, name)
    return download.value.path().read_bytes()


def test_an_instructor_from_first_run_to_gradebook(visit, tmp_path):
    with Server("--processes", "1", "--data", tmp_path / "data") as server:
        page = visit(link := server.next_link(), timezone_id="Europe/Warsaw")
        look_at(page, "first-run")
        for label, text in (
            ("Name", "Simulated instructor"),
            ("Login", "Me"),
            ("Password", "a long pass phrase"),
        ):
            page.get_by_label(label).fill(text)
        press(page, "Save and sign in")
        look_at(page, "home")
        assert "has been used" in visit(link).content()
        page.get_by_label("Title").fill("Neural networks")
        press(page, "Create")
        go(page, "People")
        page.get_by_label("Or type them").fill("s1, Simulated one\ns2, Simulated two\ns3, =1+1")
        press(page, "Add students")
        look_at(page, "roster")
        _write_an_assignment(page)
        exercise = grader.loads(_spec_with_its_seed(page))
        _print(page)
        _enter_paper(page, grader.variant(exercise, "s1"))
        _upload_and_review(page, grader.variant(exercise, "s2"), tmp_path)
        _regrade(page)
        for tab in ("Class report", "Overview"):
            go(page, tab)
            look_at(page, tab.lower().replace(" ", "-"))
        go(page, "Simulated one")
        look_at(page, "sheet")
        go(page, "Simulated one")
        look_at(page, "student")
        go(page, "Neural networks")
        look_at(page, "course")
        rows = list(
            csv.reader(io.StringIO(downloaded(page, "Download the gradebook").decode("utf-8-sig")))
        )
        assert [row[:2] for row in rows[1:]] == [
            ["s3", "'=1+1"],
            ["s1", "Simulated one"],
            ["s2", "Simulated two"],
        ]
        assert (rows[1][2], 85 <= float(rows[2][2]) < 100, rows[3][2]) == ("", True, "100.00")
        for name in ("Log", "Simulated instructor"):
            go(page, name)
            look_at(page, name.split()[-1].lower())
        press(page, "Sign out")
        look_at(page, "sign-in")
        page.get_by_label("Login").fill("me")
        page.get_by_label("Password").fill("a long pass phrase")
        page.keyboard.press("Enter")
        expect(page.get_by_role("link", name="Neural networks")).to_be_visible()


def _write_an_assignment(page):
    go(page, "All assignments")
    go(page, "New assignment")
    expect(page.locator("#solution")).to_contain_text("Epoch")
    expect(page.locator("#advice")).to_contain_text("updates: 5")
    look_at(page, "editor")
    page.get_by_label("Start from").select_option("custom")
    press(page, "Load the example")
    expect(page.locator("#solution")).to_contain_text("Algorithm")
    look_at(page, "editor-custom")
    page.get_by_label("Spec:", exact=True).fill("model: perceptron\nweihgts: [1]")
    expect(page.locator("#solution")).to_contain_text("did you mean 'weights'")
    page.get_by_label("Spec:", exact=True).fill(VARIED)
    press(page, "Create")
    page.get_by_label("Students can see it").check()
    page.get_by_label("Deadline:").fill("2099-01-05T23:59")
    look_at(page, "terms")
    press(page, "Save")
    expect(page.locator("main")).to_contain_text("2099-01-05 23:59 CET")


def _spec_with_its_seed(page):
    go(page, "Spec")
    return downloaded(page, "Download, with its seed").decode()


def _print(page):
    go(page, "Print")
    look_at(page, "print")
    press(page, "Make the sheets")
    names = zipfile.ZipFile(io.BytesIO(downloaded(page, "Download the sheets and keys"))).namelist()
    assert {"print.pdf", "keys/keys.pdf", "sheets/Simulated-one_s1.pdf"} <= set(names)


def _enter_paper(page, own):
    go(page, "Paper entry")
    look_at(page, "paper")
    page.get_by_label("variant code").fill(own.code.lower())
    with page.expect_navigation():
        page.keyboard.press("Enter")
    ids = list(key(own))
    slip = ids.index("3.1.s")
    expect(field(page, ids[0])).to_be_focused()
    for _ in ids[:slip]:
        page.keyboard.press("Enter")
    expect(field(page, "3.1.s")).to_be_focused()
    page.keyboard.type(str(2 * int(key(own)["3.1.s"])) + "\n")
    expect(field(page, "3.1.y")).to_be_focused()
    look_at(page, "paper-entry")
    for _ in ids[slip + 1 :]:
        page.keyboard.press("Enter")
    page.keyboard.press("Enter")
    expect(page.get_by_label("variant code")).to_be_focused()
    expect(page.locator(".told")).to_contain_text("Simulated one: 9")


def _upload_and_review(page, own, folder):
    with zipfile.ZipFile(folder / "class.zip", "w") as archive:
        archive.writestr("s2.yaml", json.dumps({"answers": key(own) | {"1.1.s": "l2"}}, indent=1))
    go(page, "Upload a class")
    page.get_by_label("A zip").set_input_files(folder / "class.zip")
    press(page, "Preview")
    expect(page.locator("main")).to_contain_text("1 Students with new work")
    look_at(page, "upload-preview")
    press(page, "Apply")
    expect(page.locator("main")).to_contain_text("work was taken: 1.")
    go(page, "Review")
    look_at(page, "queue")
    go(page, "Simulated two")
    look_at(page, "review")
    page.get_by_label("Values that were misread").fill(f"1.1.s = {key(own)['1.1.s']}")
    press(page, "Mark again")
    expect(page.locator(".facts")).to_contain_text("100%")


def _regrade(page):
    go(page, "Spec")
    page.get_by_label("Spec:", exact=True).fill(
        spec(variants={"seed": "x"}, marking={"shares": {"sums": 80}})
    )
    press(page, "Save as a new version")
    go(page, "Regrade")
    press(page, "Preview")
    expect(page.locator("main")).to_contain_text("would change: 1.")
    look_at(page, "preview")
    press(page, "Apply")
    expect(page.locator("main")).to_contain_text("Submissions regraded: 2.")


def test_a_student_practises(visit, server, world):
    assignment = world.assign(is_practice=True, title="Warm-up")
    page = joined(visit, server, world.students[0])
    look_at(page, "own-course")
    go(page, "Warm-up")
    right = world.key(assignment)
    first_update = next(id for id in right if id.endswith(".w1") and id > "1.1.w1")
    field(page, "1.1.s").focus()
    page.keyboard.type(f"{2 * int(right['1.1.s'])}/2\n{-int(right['1.1.y'])}\n")
    expect(page.locator(".note.correct")).to_contain_text("read as")
    expect(page.locator(".note.wrong")).to_have_count(1)
    expect(page.locator("#spoken")).to_contain_text("wrong")
    for level, words in enumerate(("Look here: Epoch I", "It follows from", "→"), 1):
        press(page, "Hint")
        expect(page.locator(".hint li")).to_have_count(level)
        expect(page.locator(".hint li").last).to_contain_text(words)
    look_at(page, "practice")
    before = page.locator("#plot").inner_html()
    put(page, "1.1.y", right["1.1.y"])
    put(page, first_update, "40")
    page.keyboard.press("Tab")
    expect(page.locator(".note.wrong")).to_have_count(1)
    expect(page.locator(".hint")).to_have_count(0)
    page.wait_for_function("old => document.querySelector('#plot').innerHTML !== old", arg=before)
    press(page, "New variant")
    expect(field(page, "1.1.s")).to_have_value("")
    assert world.key(assignment) != right


def test_a_student_hands_in_and_loses_no_draft(visit, server, world):
    assignment = world.assign(
        title="Homework", attempts=1, marks=Release.AT_ONCE, solutions=Release.AT_ONCE
    )
    page, right = joined(visit, server, world.students[0]), world.key(assignment)
    go(page, "Homework")
    page.route("**/save/", lambda route: route.abort())
    put(page, "1.1.s", right["1.1.s"])
    expect(page.locator("#state")).to_contain_text("Not saved yet")
    page.unroute("**/save/")
    page.reload()
    expect(page.locator("#state")).to_have_text("Saved.")
    other = joined(visit, server, world.students[0], locale="pl-PL")
    go(other, "Homework")
    expect(field(other, "1.1.s")).to_have_value(right["1.1.s"])
    look_at(other, "graded-pl")
    for number in (2, 3):
        press(page, "Add: Epoch")
        expect(field(page, f"{number}.1.s")).to_be_focused()
    for id, value in (right | {"3.4.check_s": "99"}).items():
        put(page, id, value)
    expect(page.locator(".note.correct, .note.wrong")).to_have_count(0)
    press(page, "Hand in…")
    look_at(page, "confirm")
    press(page, "Hand in")
    expect(page.locator("main")).to_contain_text("No attempt is left.")
    page.locator(".list a").click()
    expect(page.locator(".mistake .written").first).to_have_text("99")
    look_at(page, "result")
    assert 0.85 < world.sheet(assignment).score < 1


def test_a_student_uploads_a_file_without_scripts(visit, server, world):
    assignment = world.assign(spec(), title="Homework")
    page = joined(visit, server, world.students[0], java_script_enabled=False)
    go(page, "Homework")
    page.get_by_text("Or upload a file").click()
    page.get_by_label("A workbook").set_input_files(ANSWERS / "right.csv")
    press(page, "Upload")
    expect(page.locator("main")).to_contain_text("the file as CSV")
    press(page, "Hand in")
    expect(page.locator("main")).to_contain_text("Marks are not shown yet.")
    assert world.sheet(assignment).score == 1


@pytest.mark.parametrize("model", BUNDLED)
def test_each_models_form_filled_with_the_key_gets_full_marks(visit, server, world, model):
    text = next(file for name, file in bundled().items() if name.startswith(f"{model}/")).read_text(
        "utf-8"
    )
    assignment = world.assign(text, title="Homework")
    page, right = joined(visit, server, world.students[0]), world.key(assignment)
    go(page, "Homework")
    while not all(field(page, id).count() for id in list(right)[-40:]):
        with page.expect_navigation():
            page.locator("[value=round]").click()
    page.evaluate(
        """values => Object.entries(values).forEach(([id, value]) => {
            const field = document.forms.answers.elements[`v:${id}`];
            field.value = [value].flat().join("; ") || "none";
            field.dispatchEvent(new Event("input", { bubbles: true }));
        })""",
        right,
    )
    look_at(page, f"model-{model}")
    press(page, "Hand in…")
    press(page, "Hand in")
    expect(page.locator(".told").first).to_contain_text("handed in")
    assert (world.sheet(assignment).status, world.sheet(assignment).score) == ("graded", 1)
