"""Finds the signs of whose a file is: in its names, in what an LMS added, and inside it."""

import re
from collections.abc import Collection, Iterator, Sequence
from enum import Enum
from functools import lru_cache
from typing import NamedTuple

from grader.authoring import codes
from grader.cohort import names
from grader.cohort.bundles import HandedFile
from grader.cohort.headings import Heading
from grader.cohort.lms_names import Label, as_handed_in
from grader.cohort.register import Register
from grader.engine.prose import Text

LONGEST_NAME = 6  # words
MOST_WORDS, MOST_LETTERS = 40, 255  # that are looked at in one name

_ANONYMOUS = frozenset(names.words_of("Participant Uczestnik Участник"))  # in Moodle's folders
_FROM_A_CAMERA = re.compile(
    r"(?i)img|dsc|pxl|screenshot|whatsapp|(photo\W?)?_?20\d\d-?[01]\d-?\d\d"
)
# These tell what the work is, so they are nobody's name, even with a capital letter.
_ABOUT_WORK = frozenset(
    names.words_of(
        """answer answers assignment bayes class copy draft exam exercise final group home homework
        lab learning means my network networks neural new online page part perceptron photo quiz
        report rule scan sheet solution student submission submissions task test text tree week work
        arkusz ćwiczenie domowa grupa kolokwium kopia odpowiedzi praca prace rozwiązanie sieci
        sprawozdanie strona zadanie группа домашнее домашняя задание задача контрольная копия
        лабораторная лист ответы отчёт персептрон работа работы решение страница студент"""
    )
)


class Place(Enum):
    """Where a sign was found."""

    LMS_NUMBER = Text("the LMS's number")
    LMS_NAME = Text("the name in the LMS")
    GROUP = Text("the group")
    FOLDER = Text("the folder's name")
    FILE = Text("the file's name")
    ID_INSIDE = Text("the id inside")
    CODE = Text("the variant's code")


class OwnerSign(NamedTuple):
    """Some `text`, and the `people` whom it fits. If there are none, it points to a stranger.

    A sign that `only_objects`, such as a surname alone, gives work to nobody, but it can contradict
    other signs. An `is_loose_name` is nobody's exactly, but may be a spelling of somebody's.
    """

    place: Place
    text: str
    people: Sequence[int] = ()
    only_objects: bool = False
    is_loose_name: bool = False

    @property
    def is_inside(self) -> bool:
        return self.place in (Place.ID_INSIDE, Place.CODE)

    @property
    def is_from_the_lms(self) -> bool:
        return self.place in (Place.LMS_NUMBER, Place.LMS_NAME, Place.GROUP)

    def fits(self, index: int, register: Register) -> bool:
        return register.is_named(index, self.text) if self.is_loose_name else index in self.people


def signs_of(
    label: Label | None, files: Sequence[HandedFile], register: Register
) -> list[OwnerSign]:
    """The signs of files that came together, each sign once."""
    found = list(_in_label(label, register)) if label else []
    for file in files:
        in_names = list(_in_names(file.entry.names, register, has_label=label is not None))
        found += [*in_names, *_inside(file, register)]
    return list({(sign.place, sign.text): sign for sign in found}.values())


def _in_label(label: Label, register: Register) -> Iterator[OwnerSign]:
    # The number beside a group's name is the group's, though a participant may have it too.
    if label.lms == "moodle" and (members := register.in_group(label.name)):
        yield OwnerSign(Place.GROUP, label.name, members)
        return
    has_number = label.lms == register.lms and not label.is_anonymous
    if has_number:
        yield OwnerSign(Place.LMS_NUMBER, label.id, register.with_lms_id(label.id))
    if people := register.named(label.name) or ([] if has_number else register.with_id(label.name)):
        yield OwnerSign(Place.LMS_NAME, label.name, people)
    elif not _ANONYMOUS.issuperset(names.words_of(label.name)):
        # Canvas squeezes a name into one word, which is too little to object to its own number.
        is_squeezed = has_number and label.lms == "canvas" and " " not in label.name
        # In anonymous marking any name would pass for a student's, also that of an unknown group.
        may_be_theirs = bool(register.people[0].name) or not register.has_groups
        if not is_squeezed:
            yield OwnerSign(
                Place.LMS_NAME, label.name, only_objects=True, is_loose_name=may_be_theirs
            )


def _in_names(path: Sequence[str], register: Register, *, has_label: bool) -> Iterator[OwnerSign]:
    """The signs in the names of a file and of its folders."""
    if has_label:  # only the names below the LMS's own are the student's
        first = next((index for index, part in enumerate(path) if as_handed_in(part) != part), 0)
        path = [as_handed_in(path[first]), *path[first + 1 :]]
    *folders, file = (names.without_extensions(name[:MOST_LETTERS]) for name in path)
    in_file = () if _FROM_A_CAMERA.match(file) else _in_text(Place.FILE, file, register)
    in_folders = [sign for name in folders for sign in _in_text(Place.FOLDER, name, register)]
    for sign in (*in_folders, *in_file):
        # The LMS knows who sent it. There, a page number, a date or a title cannot object.
        is_like_an_id = re.fullmatch(r"[a-z]+\d\w*", sign.text) is not None
        is_weak = not is_like_an_id if sign.only_objects else _is_short(sign.text.split())
        if not (has_label and is_weak):
            yield sign


def _inside(file: HandedFile, register: Register) -> Iterator[OwnerSign]:
    heading = file.heading or Heading()
    student, code = heading.student, codes.read_code(heading.code or "")
    if student:
        yield from _in_text(Place.ID_INSIDE, student[:MOST_LETTERS], register)
    if code and code.number in register.issued:
        yield OwnerSign(Place.CODE, str(code), register.issued[code.number])


@lru_cache(maxsize=64)  # many files and folders have the same name
def _in_text(place: Place, text: str, register: Register) -> Sequence[OwnerSign]:
    return tuple(_found_in(place, text, register))


def _found_in(place: Place, text: str, register: Register) -> Iterator[OwnerSign]:
    """Every id and name that a text holds, and what looks like a stranger's."""
    if people := register.with_id(text) or register.named(text):
        yield OwnerSign(place, text, people)
        return
    if members := register.in_group(text):
        yield OwnerSign(Place.GROUP, text, members)
        return
    words, used = names.words_of(text)[:MOST_WORDS], set[str]()
    mentions = list(_mentions(words, register))
    for own, people in mentions:
        used.update(own)
        yield OwnerSign(place, " ".join(own), people)
    for word in (word for word in words if word not in used and word not in _ABOUT_WORK):
        people = register.with_id(word) if _is_short([word]) else []
        if people and any(set(people) & set(named) for _, named in mentions):
            yield OwnerSign(place, word, people)  # a short id tells namesakes apart
        elif register.looks_like_an_id(word):
            yield OwnerSign(place, word, only_objects=True)
        elif word.isalpha() and len(word) > 2 and (people := register.with_word(word)):
            yield OwnerSign(place, word, people, only_objects=True)
    for name in _like_names(text, used):
        yield OwnerSign(place, name, only_objects=True, is_loose_name=True)


def _mentions(words: Sequence[str], register: Register) -> Iterator[tuple[list[str], list[int]]]:
    """Runs of words that are an id or a name, unless they lie within a longer such run."""
    reached = 0
    is_one_word = sum(not word.isdecimal() for word in words) == 1
    for start in range(len(words)):
        for end in range(min(len(words), start + LONGEST_NAME), max(start, reached), -1):
            own = list(words[start:end])
            # Students do not write the LMS's number, so amid other words it is some other number.
            is_amid = start > 0 and end < len(words) and register.with_lms_id(" ".join(own))
            if not is_amid and (people := _mentioned(own, register, is_alone=is_one_word)):
                reached = end
                yield own, people
                break


def _mentioned(words: Sequence[str], register: Register, *, is_alone: bool) -> list[int]:
    text = " ".join(words)
    if not _is_short(words) and (people := register.with_id(text)):
        return people
    if len(words) > 1:
        return register.named(text)
    if (digits := re.fullmatch(r"[a-z]+(\d{5,})", text)) and register.with_id(digits[1]):
        return register.with_id(digits[1])  # as in nr123456
    if text.isdecimal():  # 123 is a short number, unless it is 00123 without its zeros
        people = register.with_id(text) if len(text.lstrip("0")) == 3 else []
        return [index for index in people if text not in register.people[index].ids]
    # Someone who is listed as just "Ann" is not meant by "Ann Other".
    is_a_whole_name = is_alone or not register.with_word(text)
    return register.named(text) if is_a_whole_name else []


def _is_short(words: Sequence[str]) -> bool:
    """Whether it is likelier to number a page or a task than to be an id, as the 2 in lab_2."""
    text = "".join(words)
    return len(text) < 4 if text.isdecimal() else text.isalpha() and len(text) < 3


def _like_names(text: str, used: Collection[str]) -> Iterator[str]:
    """Runs of capitalised words, such as John Stranger, that are not about the work."""
    parts = re.split(r"[\s_.,()-]+", text)
    marked = "".join(
        "C" if part.isalpha() and part.istitle() and part[1:] else " " for part in parts
    )
    for run in re.finditer("CC+", marked):
        name = " ".join(parts[run.start() : run.end()])
        if not any(word in used or word in _ABOUT_WORK for word in names.words_of(name)):
            yield name
