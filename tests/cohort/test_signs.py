"""How much each sign of an owner weighs, and what says nothing."""

import pytest

from grader.authoring import codes
from grader.cohort.archives import Entry
from grader.cohort.bundles import Bundle, HandedFile
from grader.cohort.headings import Heading
from grader.cohort.intake import Instruction, intake_of
from grader.cohort.lms_names import moodle_label
from grader.cohort.register import Person, Register

NAMES = ["Anna Nowak", "Li Wei", "Maria Lopez", "Tom May", "Jürgen Müller", "Omar Haddad"]
NAMES += ["Иван Петров", "王芳", "Kate Hall", "Юлия Соколова", "Anna Smith"]
LETTERED = Register(
    [Person(name, (f"s{n:02}",), str(500 + n)) for n, name in enumerate(NAMES)],
    "moodle",
)


def numbered(numbers, digits=4):
    return Register([Person("", (f"{number:0{digits}}",)) for number in numbers])


def owners(files, register=LETTERED, left_out=()):
    """The id that each file is given to. `files` has what each says inside, by its path."""
    bundles = []
    for path, inside in files.items():
        parts = ("in", *path.split("/"))
        heading = inside if isinstance(inside, Heading) else Heading(inside)
        file = HandedFile(Entry(f"in/{path}", parts, path), heading=heading)
        bundles.append(Bundle(path, [file], moodle_label(parts)))
    told = dict.fromkeys(left_out, Instruction(left_out={0}))
    claims = intake_of(bundles, register, told).claims.values()
    return [next((register.people[i].ids[0] for i in c.decision.owners), None) for c in claims]


@pytest.mark.parametrize(
    ("path", "inside", "owner"),
    [
        ("Zhang Li Wei.csv", None, None),
        ("Anna Nowak-Kowalska.csv", None, None),
        ("ana_maria_lopez.csv", None, None),
        ("work.csv", "Ana Maria Lopez", None),
        ("Zhang Li Wei.csv", "s00", None),
        ("Anna Nowak-Kowalska.csv", "s00", "s00"),
        ("Anna Nowak - Hopfield.csv", None, "s00"),
        ("Anna Nowak homework.csv", None, "s00"),
        ("Петров Иван Сергеевич.csv", None, "s06"),
        ("john_stranger.csv", "s00", None),
        ("JOHN STRANGER.csv", "s00", None),
        ("jan_nowak.csv", "s00", None),
        ("stranger_s99.csv", "s08", None),
        ("s00.csv", "john stranger", None),
        ("Homework Final Version.csv", "s00", "s00"),
        ("Juergen Mueller.csv", "s04", "s04"),
        ("Machine Intelligence/s01.csv", None, "s01"),
        ("Tuesday Morning/Li Wei.csv", None, "s01"),
        ("s04_Sztuczna_Inteligencja.csv", None, "s04"),
        ("s05 12 May.csv", None, "s05"),
        ("2027-01-04 s05.csv", None, "s05"),
        ("s03.csv", "Thomas May", "s03"),
        ("s05.csv", "Omar H.", "s05"),
        ("s05.csv", "s05, Computer Science", "s05"),
    ],
)
def test_a_weak_sign_objects_only_to_a_weak_one(path, inside, owner):
    assert owners({path: inside}) == [owner]


def test_a_code_outweighs_a_title_but_not_a_classmates_surname(course):
    course.use(variants={"seed": "titles"})
    code = course.variant(course.people[0]).code
    people = [Person("Tom May", ("s1",), variants=(codes.read_code(code).number,))]
    register = Register([*people, Person("Jan Kowalski", ("s2",))])
    files = dict.fromkeys(["Machine Intelligence HW1.md", "hw kowalski.md"], Heading(code=code))
    assert owners(files, register) == ["s1", None]


@pytest.mark.parametrize(
    ("sender", "inside", "is_theirs"),
    [
        (0, "Ania Nowak", True),
        (1, "Wei Li (group 2)", True),
        (3, "Thomas May", True),
        (3, "Your Name", True),
        (4, "Juergen Mueller", True),
        (5, "Omar Hadad", True),
        (6, "Ваня Петров", True),
        (7, "Wang Fang", True),
        (8, "Katherine Hall", True),
        (9, "Julia Sokolova", True),
        (0, "s01", False),
        (0, "s99", False),
        (0, "Anna Smith", False),
        (0, "Anna Stranger", False),
        (0, "Lopez", False),
        (3, "Peter May", False),
        (3, "tom miller", False),
        (7, "John Stranger", False),
    ],
)
def test_another_spelling_does_not_overrule_the_lms(sender, inside, is_theirs):
    path = f"{NAMES[sender]}_{500 + sender}_assignsubmission_file/S1 2027.csv"
    assert owners({path: inside}) == [f"s{sender:02}" if is_theirs else None]


@pytest.mark.parametrize(
    "name", ["CS 101 homework", "CS 101/homework", "Homework 2027", "hw_2027", "MATH 1204 hw"]
)
def test_a_course_or_a_year_is_no_id(name):
    register = numbered([101, 102, 1204, 2027])
    assert owners({f"{name}.csv": None}, register) == [None]


@pytest.mark.parametrize(
    "path", ["CS 101/{}.csv", "Spring 2027/{}.csv", "2027/{}.csv", "{} COMP_2005.csv", "Lab {}.csv"]
)
def test_a_number_that_many_students_share_says_nothing(path):
    register, present = numbered([101, *range(2001, 2031)]), ["2001", "2002", "2003", "2026"]
    assert owners({path.format(id): None for id in present}, register) == present


def test_a_date_does_not_object_to_an_id_but_a_strangers_number_does():
    files = {"123456_040127.csv": None, "999999.csv": "123456", "123456.csv": "999999"}
    assert owners(files, numbered([123456, 234567], 6)) == ["123456", None, None]


def test_words_that_many_students_share_are_nobodys_name():
    files = {f"hopfield memory {n}.csv": f"s0{n}" for n in range(3)} | {"Tom May Hopfield.csv": ""}
    assert owners(files) == ["s00", "s01", "s02", "s03"]


def test_a_strangers_name_on_a_few_files_is_no_habit():
    files = {"john_stranger.csv": "s00", "JOHN STRANGER.csv": "s01", "s03.csv": "JOHN STRANGER"}
    assert owners(files | {"Stranger.csv": "s02"})[:3] == [None] * 3


def test_a_folder_of_several_students_gives_no_file_to_the_one_that_it_names():
    files = {f"from Tom May/{name}.csv": None for name in ("s00", "s01", "unnamed")}
    assert owners(files) == ["s00", "s01", None]


def test_a_folder_stays_shared_when_the_classmates_files_are_left_out():
    files = {f"Tom May/{name}.csv": None for name in ("s00", "s01", "s02", "unnamed")}
    assert owners(files, left_out=list(files)[:2]) == [None, None, "s02", None]


FAMILIAR = ["Ola Nowak", "Кузнецов Олег Ильич", "Орлова Мария Ильинична", "Jakub Lis", "Bill Gray"]
FAMILIAR += ["Gosia Wrona", "Małgorzata Wrona-Bąk", "Anna Smith"]


@pytest.mark.parametrize("path", ["s0{n}.csv", "{name}_50{n}_assignsubmission_file/a.csv"])
@pytest.mark.parametrize(
    ("sender", "inside", "is_theirs"),
    [
        (0, "Aleksandra Nowak", True),
        (0, "Nowak Aleksandra", True),
        (1, "Кузнецов Олег ИВТ-21", True),
        (1, "Олег Кузнецов ивт 21", True),
        (1, "Кузнецов О. И. ИВТб-21", True),
        (2, "Орлова Мария ПМИ-22", True),
        (2, "Маша Орлова ПМИ-22", True),
        (3, "Kuba Lis", True),
        (3, "J. Lis", True),
        (4, "Gray, William", True),
        (0, "Aleksandra Kowalska", False),
        (0, "Aleksandra Lis", False),
        (0, "Barbara Nowak", False),
        (3, "Joanna Lis", False),
        (0, "Aleksander Nowak", False),
        (1, "Кузнецов Иван ИВТ-21", False),
        (1, "Сидоров Олег ИВТ-21", False),
        (1, "Кузнецов Олег Петрович ИВТ-21", False),
        (2, "Маша Орлова Петровна", False),
        (1, "Орлова Мария ИВТ-21", False),
        (1, "Кузнецов Олег ИВТ-21 s02", False),
        (5, "Małgorzata Wrona", False),
        (7, "Anna LEE-01", False),
    ],
)
def test_a_familiar_name_or_a_study_group_contradicts_nobody(path, sender, inside, is_theirs):
    people = [Person(name, (f"s0{n}",), f"50{n}") for n, name in enumerate(FAMILIAR)]
    files = {path.format(n=sender, name=FAMILIAR[sender]): inside}
    assert owners(files, Register(people, "moodle")) == [f"s0{sender}" if is_theirs else None]


def test_numbered_photos_in_a_students_folder_are_pages():
    register = Register([Person(name, (str(n),)) for n, name in enumerate(NAMES)])
    assert owners({f"Li Wei/{n}.jpg": None for n in range(2, 6)}, register) == ["1"] * 4
