"""What the columns of a roster or a gradebook are called, and how their cells are read."""

import re
import unicodedata
from collections.abc import Sequence

from grader.errors import quoted, some

NOT_STUDENTS = ("pointspossible", "studenttest", "teststudent")  # Canvas adds these rows
# A whole number as a spreadsheet formats it: 12345.0, 12 345 or 12,345.00.
_FORMATTED = re.compile(r"(\d+|[1-9]\d{0,2}(?:[ ,]\d{3})+)(?:[.,]00?)?")


def folded(title: str) -> str:
    """Without the case, accents, spaces and punctuation in which exports differ."""
    bare = unicodedata.normalize("NFKD", title.casefold())
    parts = re.split(r"(?<=\d)[\W_]+(?=\d)", bare)  # Lab 1.2 is not Lab 12
    return ".".join(re.sub(r"[\W_]", "", part) for part in parts) or title


def _titles(listed: str) -> frozenset[str]:
    return frozenset(folded(title.strip()) for title in listed.split(","))


PARTICIPANT_TITLES = _titles("identifier, identyfikator, идентификатор")
# Best first: the number that a student knows, and last Moodle's, which changes with the assignment.
ID_TITLES = (
    _titles(
        """student id, student number, student no, id number, SIS user id, index number,
        matriculation number, registration number, roll number, roll no,
        nr albumu, numer albumu, album, nr indeksu, numer indeksu, indeks, numer id, id studenta,
        номер зачётной книжки, № зачётной книжки, зачётная книжка, номер зачётки, № зачётки,
        зачётка, номер студенческого билета, № студенческого билета, студенческий билет,
        индивидуальный номер, шифр"""
    ),
    _titles("id, user id"),
    _titles("login, username, SIS login id, nazwa użytkownika, логин"),
    _titles("email, email address, adres e-mail, адрес электронной почты, электронная почта"),
    PARTICIPANT_TITLES,
)
_FULL_NAME = _titles(
    """full name, student, student name, imię i nazwisko, nazwisko i imię, imię nazwisko,
    nazwisko imię, ФИО, ФИО студента, фамилия имя отчество, фамилия имя, фамилия и имя,
    pełna nazwa, полное имя, студент"""
)
_NAME = _titles("name")  # a whole name, unless a surname stands beside it
_FIRST_NAME = _titles("first name, given name, forename, imię, imiona, имя")
_PATRONYMIC = _titles("отчество")
_LAST_NAME = _titles("last name, surname, family name, nazwisko, фамилия")
_KNOWN = _NAME.union(*ID_TITLES, _FULL_NAME, _FIRST_NAME, _PATRONYMIC, _LAST_NAME)

PARTICIPANT_LANGUAGES = {"identyfikator": "pl", folded("идентификатор"): "ru"}
GRADE_LANGUAGES = {"grade": "en", "ocena": "pl", folded("оценка"): "ru"}
MAXIMUM_TITLES = _titles("maximum grade, maksymalna ocena, ocena maksymalna, максимальная оценка")
COMMENT_TITLES = _titles(
    """feedback comments, komentarz zwrotny, komentarze zwrotne, отзыв в виде комментария"""
)
CHANGEABLE_TITLES = _titles(
    """grade can be changed, ocena może być zmieniona, ocena może zostać zmieniona,
    оценка может быть изменена"""
)
MODIFIED_TITLES = _titles(
    "last modified (grade), ostatnia aktualizacja (ocena), последнее изменение (оценка)"
)
GROUP_TITLES = _titles("group, grupa, группа, gruppe, groupe, grupo, gruppo, група")
STATUS_TITLES = _titles("status, статус")


def plain(cell: str) -> str:
    """What looks the same must be the same, since a variant is drawn from the id."""
    return " ".join(unicodedata.normalize("NFC", re.sub("[\u200b\ufeff]", "", cell)).split())


def plain_id(cell: str) -> str:
    whole = _FORMATTED.fullmatch(id := plain(cell))
    return re.sub("[ ,]", "", whole[1]) if whole else id


def listed(header: Sequence[str]) -> str:
    return f"The columns are: {some(map(quoted, filter(None, header)), 30)}"


def id_columns(header: Sequence[str]) -> list[int]:
    return [i for titles in ID_TITLES for i, title in enumerate(header) if folded(title) in titles]


def known_titles(cells: Sequence[str]) -> int:
    return len(_KNOWN.intersection(map(folded, cells)))


def name_columns(header: Sequence[str]) -> list[int]:
    """The columns that make up a name, in the order that it is said."""
    titles = list(map(folded, header))

    def first_of(known: frozenset[str]) -> list[int]:
        return [index for index, title in enumerate(titles) if title in known][:1]

    given, last = first_of(_FIRST_NAME) or first_of(_NAME), first_of(_LAST_NAME)
    if given and last:
        return given + first_of(_PATRONYMIC) + last
    return first_of(_NAME) or first_of(_FULL_NAME) or last or given
