"""Questions with options are marked as people write them, and open ones wait for a person."""

import io
import json
import zipfile
from xml.etree import ElementTree

import openpyxl
import pytest

import grader
from grader.jobs.exporting import export
from grader.rendering.any_documents import key
from tests.exams.papers import QUIZ, errors, filled_workbook

ENGLISH, RUSSIAN = grader.loads(QUIZ), grader.loads("language: ru\n" + QUIZ)
OPEN = "tasks:\n  - {question: Why?, answer: A secret cause., lines: 3, points: 4}\n"
REVIEW = None


def earned(exam, work):
    result = grader.grade(exam, work)
    points = [result.earned(task) for task in exam.tasks]
    assert (result.status == "graded") == (REVIEW not in points)
    return points


@pytest.fixture
def file(tmp_path):
    def written(name, content):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return written


@pytest.mark.parametrize(
    ("text", "points"),
    [
        *((text, 2) for text in ("b", "B", "B)", "(b)", "[b]", "b.", " b ", "б")),
        *((text, 2) for text in ("The Sigmoid.", "b) the sigmoid", "b - the sigmoid")),
        *((text, 0) for text in ("a", "с", "ReLU", "−1", "", "-")),
        *((text, REVIEW) for text in ("b?", "not b", "a or b", "a, b", "ab", "b) ReLU", "e")),
        *((text, REVIEW) for text in ("2", "1", "sigmoid", "в", "b, as it is bounded", "x" * 5000)),
    ],
    ids=lambda value: str(value)[:20],
)
def test_ways_to_write_one_choice(text, points):
    assert earned(ENGLISH, {"task1": text})[0] == points


@pytest.mark.parametrize(
    ("text", "points"), [("б", 2), ("Б)", 2), ("b", 2), ("в", 0), ("a", 0), ("B", REVIEW)]
)
def test_a_latin_letter_in_a_russian_paper_counts_unless_it_looks_like_another(text, points):
    assert earned(RUSSIAN, {"task1": text})[0] == points


@pytest.mark.parametrize(
    ("text", "points"),
    [
        *((text, 6) for text in ("a, b", "b a", "AB", "a) b)", "a and b", "[a; b]", ["a", "b"])),
        *((text, 6) for text in ("L1, L2", "a) L1; b) L2", "a i b")),
        ("a", 3),
        ("a, b, c", 6 - 2),
        ("a, c", 3 - 2),
        ("a, c, d", 0),
        ("abcde", 0),
        *((text, REVIEW) for text in ("a-b", "a/b", "a, a", "bad", "a, b?", "all")),
    ],
    ids=str,
)
def test_a_wrong_option_costs_so_much_that_all_earn_nothing(text, points):
    assert earned(ENGLISH, {"task2": text})[1] == points


@pytest.mark.parametrize(
    ("line", "option"),
    [
        *[("Task 1: –1", 1), ("Task 1 - 1", 0), ("Task 1: .5", 3), ("Task 1\nAnswer:.5", 3)],
        *[("Task 1: A*", 4), ("Task 1: a", 0), ("Task 1: 5²", 5), ("Task 1: 52", 6)],
    ],
)
def test_signs_and_points_belong_to_an_options_text(file, line, option):
    options = "['1', '-1', '5', '.5', A*, 5², '52']"
    exam = grader.loads(f"tasks: [{{question: Q, options: {options}, correct: b, points: 1}}]")
    assert grader.grade(exam, file("a.txt", line)).choices[1].options == {option}


@pytest.mark.parametrize(("text", "points"), [("x²", 1), ("x^2", 1), ("α", 0), (None, 0)])
def test_a_formula_among_the_options_is_known_as_the_workbook_shows_it(file, text, points):
    exam = grader.loads(
        r"tasks: [{question: Q, options: ['$\alpha$', '$x^2$'], correct: b, points: 1}]"
    )
    assert earned(exam, file("a.xlsx", filled_workbook(exam, {"Task 1": text}))) == [points]


def test_a_question_may_have_a_lettered_list_of_its_own(file):
    exam = grader.loads(
        'tasks: [{question: "Answer this.\\na) It is fast.\\nb) It is exact.\\nWhich are true?",'
        " options: [both, neither], correct: b, points: 1}]"
    )
    assert earned(exam, file("a.xlsx", filled_workbook(exam, {"Task 1": "b"}))) == [1]


def test_a_letter_that_is_another_options_text_is_doubted():
    exam = grader.loads("tasks: [{question: Class?, options: [B, A], correct: a), points: 1}]")
    assert [earned(exam, {"task1": text})[0] for text in ("A", "a)", "b)")] == [REVIEW, 1, 0]


@pytest.mark.parametrize(
    ("name", "content", "points"),
    [
        ("a.txt", "Task 1\nb\n\nTask 2\na\nb\n", [2, 6]),
        ("a.txt", "Task 1: b\nTask 2. a, b\n", [2, 6]),
        ("a.md", "## Zadanie 1 (2 pkt)\nOdp.: **B**\n## Zadanie 2\nOdpowiedź:\n- a\n- c\n", [2, 1]),
        ("a.txt", "Task 1\nWhich is bounded?\nAnswer: -1\nTask 2\n", [0, 0]),
        ("a.csv", "Task 1,b\nTask 2,a,b\n", [2, 6]),
        ("a.yaml", "answers:\n  task1: B\n  task2: [a, b]\n", [2, 6]),
        ("a.yaml", "answers: {task1: b}\n", [2, 0]),
        ("a.yaml", "answers: {task1: b, 2: a}\n", [2, REVIEW]),
        ("a.txt", "Task 1\nb\nTask 2\na\nTask 2\nb\n", [2, REVIEW]),
        ("a.txt", "Task 1\nb\n2. a, b\n", [REVIEW, REVIEW]),
        ("a.txt", "Task 1\nb\nTask 2\n![photo](a.png)\n", [2, REVIEW]),
        ("a.png", b"\x89PNG", [REVIEW, REVIEW]),
    ],
)
def test_choices_in_a_students_own_file(file, name, content, points):
    assert earned(ENGLISH, file(name, content)) == points


@pytest.mark.parametrize(
    ("format", "exam", "blank", "answers"),
    [
        ("csv", ENGLISH, "Answer,\n", ("Answer,b\n", "Answer,a,c\n")),
        ("csv", RUSSIAN, "Ответ;\n", ("Ответ;б\n", "Ответ;а, в\n")),
        ("md", ENGLISH, "Answer: …", ("Answer: b", "Answer: a c")),
        ("html", ENGLISH, '<span class="box blank"></span>', ("b", "a, c")),
    ],
)
def test_the_sheet_is_read_back(file, format, exam, blank, answers):
    sheet = grader.sheet(exam, format)
    for answer in answers:
        sheet = sheet.replace(blank, answer, 1)
    assert earned(exam, file(f"a.{format}", sheet)) == [2, 1]


def test_the_workbook_and_the_yaml_sheet_are_read_back(file):
    book = filled_workbook(RUSSIAN, {"Задание 2": "а, б"})
    assert earned(RUSSIAN, file("a.xlsx", book)) == [0, 6]
    sheet = grader.sheet(ENGLISH, "yaml").replace("task1:", "task1: (b)")
    assert earned(ENGLISH, file("a.yaml", sheet)) == [2, 0]


def test_a_mark_in_the_list_of_options_is_left_to_a_person(file):
    sheet = grader.sheet(ENGLISH, "md").replace("b) the sigmoid", "**b) the sigmoid**")
    assert earned(ENGLISH, file("a.md", sheet))[0] is REVIEW
    book = openpyxl.load_workbook(io.BytesIO(grader.sheet(ENGLISH, "xlsx")))
    (row,) = (cell.row for cell in book["Task 1"]["A"] if cell.value == "b) the sigmoid")
    book["Task 1"].cell(row, 10, "x")
    book.save(out := io.BytesIO())
    assert earned(ENGLISH, file("a.xlsx", out.getvalue())) == [REVIEW, 0]


def test_a_person_settles_a_doubtful_choice():
    result = grader.grade(ENGLISH, {"task1": "b?", "task2": "a"}, marks={1: 2})
    assert (result.status, result.points) == ("graded", 5)
    told = json.loads(grader.render(grader.grade(ENGLISH, {"task1": "b?", "task2": "a"}), "json"))
    assert [(task["chosen"], task["reason_codes"]) for task in told["tasks"]] == [
        (None, ["choice_unclear"]),
        (["a"], []),
    ]


def test_a_file_that_cannot_be_opened_is_refused(file):
    assert grader.grade(ENGLISH, file("a.yaml", "answers: [")).status == "refused"


def test_the_feedback_says_what_was_chosen_and_what_is_right():
    page = grader.render(grader.grade(ENGLISH, {"task1": "c"}), "text")
    assert "You chose: c. The right answer is: b." in page
    assert "Score: 0 of 2" in page
    assert "You chose nothing. The right answer is: a, b." in page


@pytest.mark.parametrize("format", ["html", "md", "csv", "yaml", "xlsx"])
def test_no_sheet_tells_the_answers(format):
    other = QUIZ.replace("correct: b", "correct: c").replace("[a, b]", "[e]")
    question = OPEN.removeprefix("tasks:\n")
    first, second = QUIZ + question, other + question.replace("secret", "hidden")
    assert grader.sheet(grader.loads(first), format) == grader.sheet(grader.loads(second), format)


def test_the_model_answer_is_in_the_key_and_the_solution_but_not_in_the_feedback():
    exam = grader.loads(OPEN)
    assert grader.sheet(exam, "html").count('class="line"') == 3
    assert "A secret cause." in grader.render(grader.solve(exam), "html")
    assert "A secret cause." in key(exam, "html", None)
    assert "secret" not in grader.render(grader.grade(exam, {}, marks={1: 3}), "html")


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("correct: b", "correct: f", 2, "write one of a), b), c), d)"),
        ("correct: b, ", "", 2, "say which option is right"),
        ("[a, b]", "[a, b, c, d, e]", 3, "add a wrong one"),
        ("cosh", "L1", 3, "an earlier option says the same"),
        ("correct: b", "correct: b, lines: 3", 2, "no lines to write on"),
    ],
)
def test_errors_in_a_question(old, new, line, words):
    ((at, message),) = errors(QUIZ.replace(old, new))
    assert (at, words in message) == (line, True)


def test_moodle_gets_the_questions_with_the_same_scoring():
    exam = grader.loads(QUIZ + OPEN.removeprefix("tasks:\n"))
    root = ElementTree.fromstring(export(exam, "moodle", None, None).file)
    fractions = [
        (each.findtext("single"), [answer.get("fraction") for answer in each.findall("answer")])
        for each in root.findall("question[@type='multichoice']")
    ]
    assert fractions == [
        ("true", ["0", "100", "0", "0"]),
        ("false", ["50", "50", *["-33.33333"] * 3]),
    ]
    assert "A secret cause." in root.findtext("question[@type='essay']/graderinfo/text")


def test_canvas_gets_the_questions():
    package = zipfile.ZipFile(io.BytesIO(export(ENGLISH, "qti", None, None).file))
    root = ElementTree.fromstring(
        package.read(
            next(name for name in package.namelist() if name.count("q") > 1 and "meta" not in name)
        )
    )
    found = []
    for item in root.findall(".//{*}item"):
        options = {
            o.get("ident"): o.findtext(".//{*}mattext")
            for o in item.findall(".//{*}response_label")
        }
        wanted = item.findall(".//{*}conditionvar/{*}varequal") + item.findall(
            ".//{*}and/{*}varequal"
        )
        found.append((item.findtext(".//{*}fieldentry"), [options[each.text] for each in wanted]))
    assert found == [
        ("multiple_choice_question", ["the sigmoid"]),
        ("multiple_answers_question", ["L1", "L2"]),
    ]
