"""Finds the signs of whose a file is: in its names, in what an LMS added, and inside it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from enum import Enum, IntEnum
from itertools import groupby
from typing import NamedTuple

from grader.authoring import codes
from grader.cohort import ids, names
from grader.cohort.bundles import Bundle, is_photo
from grader.cohort.lms_names import Label, as_handed_in
from grader.cohort.register import Register
from grader.engine.prose import Text

LONGEST_NAME = 6  # words
MOST_WORDS, MOST_LETTERS = 40, 255  # that are looked at in one name
SEVERAL, MANY = 2, 3  # students

_ANONYMOUS = frozenset(names.words_of("Participant Uczestnik Участник"))  # in Moodle's folders
_FROM_A_CAMERA = re.compile(
    r"(?i)img|dsc|pxl|scan\b|screenshot|whatsapp|(photo\W?)?_?20\d\d-?[01]\d-?\d\d"
)
_BREAK = re.compile(r"\s[-–—]\s|[()\[\];]")  # no name runs across it


class Place(Enum):
    """Where a sign was found."""

    LMS_NUMBER = Text("the LMS's number")
    LMS_NAME = Text("the name in the LMS")
    GROUP = Text("the group")
    FOLDER = Text("the folder's name")
    FILE = Text("the file's name")
    ID_INSIDE = Text("the id inside")
    CODE = Text("the variant's code")


class Strength(IntEnum):
    """Each is named after the sign that gives work to a student with that strength."""

    ID_INSIDE = 1
    CODE = 2
    NAME = 3
    LMS = 4


class OwnerSign(NamedTuple):
    """Some `text`, and the `people` whom it fits. If there are none, it points to a stranger.

    A sign that `only_objects` gives work to nobody, and counts only if no stronger sign names a
    student. An `is_loose_name` is nobody's exactly, but may be a spelling of somebody's.
    """

    place: Place
    text: str
    strength: Strength
    people: Sequence[int] = ()
    only_objects: bool = False
    is_loose_name: bool = False

    @property
    def is_inside(self) -> bool:
        return self.place in (Place.ID_INSIDE, Place.CODE)

    @property
    def is_from_the_lms(self) -> bool:
        return self.place in (Place.LMS_NUMBER, Place.LMS_NAME, Place.GROUP)

    def fits(self, index: int, register: Register, strongest: Strength) -> bool:
        """The stronger the sign that names a student, the more freely their name may be spelled."""
        if not self.is_loose_name:
            return index in self.people
        is_part = not self.is_from_the_lms and index in register.with_word(self.text)
        if is_part or register.is_named(index, self.text):
            return True
        return strongest >= Strength.NAME and register.may_be_called(index, self.text)


class _Source(NamedTuple):
    """The name of a file or of a folder, or the id inside a file."""

    place: Place
    text: str


class _Habits(NamedTuple):
    """What the files of different students share, which says nothing about any one of them.

    A `frame` is the text around a number, where many students have put their own id.
    """

    words: Set[str] = frozenset()
    words_inside: Set[str] = frozenset()
    folders: Set[_Source] = frozenset()
    frames: Set[str] = frozenset()

    def words_at(self, place: Place) -> Set[str]:
        return self.words_inside if place is Place.ID_INSIDE else self.words


def signs_of(
    bundles: Sequence[Bundle], register: Register, left_out: Sequence[Bundle]
) -> dict[str, list[OwnerSign]]:
    """The signs of each bundle, by its key. A first reading finds the habits of the class.

    Files that are `left_out` still show those habits, for example that a folder is shared.
    """
    sources = {bundle.key: list(dict.fromkeys(_sources(bundle))) for bundle in bundles}
    issued = {bundle.key: list(_issued_signs(bundle, register)) for bundle in bundles}
    seen = [(sources[key], issued[key]) for key in sources]
    seen += [(list(_sources(each)), list(_issued_signs(each, register))) for each in left_out]
    every = {source for own, _ in seen for source in own}
    found = {source: list(_in_text(source, register, _Habits())) for source in every}
    habits = _habits(seen, found, register)
    for source in every:
        if source in habits.folders:
            found[source] = []
        elif habits.frames or habits.words_at(source.place) & set(names.words_of(source.text)):
            found[source] = list(_in_text(source, register, habits))
    signs = {}
    for bundle in bundles:
        own = [sign for source in sources[bundle.key] for sign in found[source]]
        # Where the LMS or a folder says whose it is, 2.jpg is a second page.
        if bundle.label:
            own = [sign for sign in own if sign.is_inside or not _may_be_a_page(sign)]
        elif all(is_photo(file.entry) for file in bundle.files):
            pages = [s for s in own if s.place is Place.FILE and ids.is_short(s.text)]
            others = [sign for sign in own if sign not in pages]
            own = own if all(sign.only_objects for sign in others) else others
        own = sorted([*issued[bundle.key], *own], key=lambda sign: sign.is_inside)
        signs[bundle.key] = list({(sign.place, sign.text): sign for sign in own}.values())
    return signs


def _may_be_a_page(sign: OwnerSign) -> bool:
    return ids.is_short(sign.text) or (sign.text.isdecimal() and len(sign.text) <= ids.SHORTEST)


def _sources(bundle: Bundle) -> Iterator[_Source]:
    for file in bundle.files:
        path = file.entry.names
        if bundle.label:  # only the names below the LMS's own are the student's
            first = next((i for i, part in enumerate(path) if as_handed_in(part) != part), 0)
            path = (as_handed_in(path[first]), *path[first + 1 :])
        *folders, name = (names.without_extensions(each[:MOST_LETTERS]) for each in path)
        yield from (_Source(Place.FOLDER, folder) for folder in folders)
        yield _Source(Place.FILE, name)
        if file.heading and file.heading.student:
            yield _Source(Place.ID_INSIDE, file.heading.student[:MOST_LETTERS])


def _issued_signs(bundle: Bundle, register: Register) -> Iterator[OwnerSign]:
    """The signs that no student chose: the LMS's own, and the codes of variants."""
    if bundle.label:
        yield from _in_label(bundle.label, register)
    for heading in filter(None, (file.heading for file in bundle.files)):
        code = codes.read_code(heading.code or "")
        if code and code.number in register.issued:
            yield OwnerSign(Place.CODE, str(code), Strength.CODE, register.issued[code.number])


def _in_label(label: Label, register: Register) -> Iterator[OwnerSign]:
    # The number beside a group's name is the group's, though a participant may have it too.
    if label.lms == "moodle" and (members := register.in_group(label.name)):
        yield OwnerSign(Place.GROUP, label.name, Strength.LMS, members)
        return
    has_number = label.lms == register.lms and not label.is_anonymous
    if has_number:
        yield OwnerSign(Place.LMS_NUMBER, label.id, Strength.LMS, register.with_lms_id(label.id))
    name = OwnerSign(Place.LMS_NAME, label.name, Strength.LMS)
    if people := register.named(label.name) or ([] if has_number else register.with_id(label.name)):
        yield name._replace(people=people)
    elif not _ANONYMOUS.issuperset(names.words_of(label.name)):
        # Canvas squeezes a name into one word, which is too little to object to its own number.
        is_squeezed = has_number and label.lms == "canvas" and " " not in label.name
        # In anonymous marking any name would pass for a student's, also that of an unknown group.
        may_be_theirs = bool(register.people[0].name) or not register.has_groups
        if not is_squeezed:
            yield name._replace(only_objects=True, is_loose_name=may_be_theirs)


def _habits(
    bundles: Sequence[tuple[Sequence[_Source], Sequence[OwnerSign]]],
    found: Mapping[_Source, Sequence[OwnerSign]],
    register: Register,
) -> _Habits:
    """Counts the different students beside whose signs each word and each folder is found."""
    in_names, inside, by_frame = (defaultdict[str, set[int]](set) for _ in range(3))
    by_folder = defaultdict[_Source, set[int]](set)
    for sources, issued in bundles:
        signs = [*issued, *(sign for source in reversed(sources) for sign in found[source])]
        pointing = [s for s in signs if s.people and not _may_be_a_page(s)]
        students = [sign.people[0] for sign in pointing]
        for source in sources:
            if source.place is Place.FOLDER:
                named = {i for sign in found[source] if not sign.only_objects for i in sign.people}
                others = (sign.people[0] for sign in pointing if sign not in found[source])
                by_folder[source].update([index for index in others if index not in named][:1])
            by_word = inside if source.place is Place.ID_INSIDE else in_names
            for word in set(names.words_of(source.text)[:MOST_WORDS]) - names.ABOUT_WORK:
                with_id = register.with_id(word) if word.isdecimal() else []
                bearers = with_id or register.with_word(word)
                by_word[word].update([index for index in students if index not in bearers][:1])
                if with_id and len(word) > ids.SHORTEST and source.text != word:
                    by_frame[source.text.replace(word, "#")].add(with_id[0])
    # A student's own folder may hold a classmate's files, so it takes more to silence that.
    folders = {
        folder
        for folder, own in by_folder.items()
        if len(own) >= (MANY if register.fitting(folder.text) else SEVERAL)
    }
    return _Habits(_of_many(in_names), _of_many(inside), folders, _of_many(by_frame))


def _of_many(students_by_text: Mapping[str, Set[int]]) -> set[str]:
    return {text for text, students in students_by_text.items() if len(students) >= MANY}


def _in_text(source: _Source, register: Register, habits: _Habits) -> Iterator[OwnerSign]:
    """Every id and name that a text holds, and what may be a stranger's."""
    place, text = source
    is_inside, shared = place is Place.ID_INSIDE, habits.words_at(place)
    strength = Strength.ID_INSIDE if is_inside else Strength.NAME
    if people := register.with_id(text) or register.named(text):
        yield OwnerSign(place, text, strength, people)
        return
    if members := register.in_group(text):
        yield OwnerSign(Place.GROUP, text, strength, members)
        return
    words = [w for part in _BREAK.split(text) for w in (*names.words_of(part), "")][:MOST_WORDS]
    if _FROM_A_CAMERA.match(text):
        words = ["" if word.isdecimal() else word for word in words]
    id_words = {word for word in words if _may_be_an_id(word, source, habits)}
    mentions = list(_mentions(words, id_words, register))
    rest = list(words)  # those that are in no mention, each in its place
    for span, _ in mentions:
        rest[span] = [""] * len(rest[span])
    domains = names.words_of(" ".join(re.findall(r"@[^\s_]+", text)))
    groups = names.study_groups_in(text) if is_inside else []
    no_names = {*domains, *(word for word in groups if not register.with_word(word))}
    unknown = [w if names.may_be_in_a_name(w) and w not in no_names else "" for w in rest]
    for span, people in mentions:
        own = " ".join(words[span])
        beside = list(filter(None, unknown[max(span.start - 1, 0) : span.stop + 1]))
        is_whole = all(word in shared or names.is_patronymic(word) for word in beside)
        whole = [word for word in words[max(span.start - 1, 0) : span.stop + 1] if word]
        if register.with_id(own) or register.named(own) != people:
            yield OwnerSign(place, own, strength, people)
        elif all(names.has_another_patronymic(whole, register.people[i].name) for i in people):
            yield OwnerSign(place, " ".join(whole), Strength.LMS, only_objects=True)
        elif is_whole:
            yield OwnerSign(place, own, strength, people)
        else:  # Li Wei may not be meant by "Zhang Li Wei", but no classmate is either
            yield OwnerSign(place, own, Strength.LMS, people, only_objects=True)
    mentioned = {index for _, people in mentions for index in people}
    for word in filter(None, rest):
        people = register.with_id(word)
        may_be_an_id = word in id_words or (people and not ids.is_a_year(word))
        if mentioned.intersection(people):  # even a short id tells namesakes apart
            yield OwnerSign(place, word, strength, people, only_objects=True)
        elif may_be_an_id and word in register.id_forms and word not in shared:
            may_be_a_date = word.isdecimal() and not is_inside
            weight = _of_a_part(word, text) if may_be_a_date else Strength.LMS
            yield OwnerSign(place, word, weight, people, only_objects=True)
    for run in (list(own) for is_unknown, own in groupby(unknown, bool) if is_unknown):
        is_known = any(register.with_word(word) for word in run if not ids.is_short(word))
        if set(run) <= shared or (len(run) == 1 and not is_known):
            continue
        if is_inside and not mentions:  # there, nothing but a name is expected
            weight = Strength.LMS
        else:  # it may as well be the title of the work
            weight = _of_a_part(run[0], text) if is_known else Strength.ID_INSIDE
        yield OwnerSign(place, " ".join(run), weight, only_objects=True, is_loose_name=True)


def _of_a_part(word: str, text: str) -> Strength:
    """A surname or a stranger's number says more as a whole name than amid other words."""
    return Strength.NAME if names.words_of(text) == [word] else Strength.CODE


def _may_be_an_id(word: str, source: _Source, habits: _Habits) -> bool:
    if ids.is_ordinary_number(word):
        if source.text.replace(word, "#") in habits.frames:
            return True
        if word in habits.words_at(source.place):
            return False
        if source.place is Place.ID_INSIDE and len(word) > ids.SHORTEST:
            return not ids.is_a_year(word)
    return ids.stands_as_an_id(word, source.text)


def _mentions(
    words: Sequence[str], id_words: Set[str], register: Register
) -> Iterator[tuple[slice, list[int]]]:
    """Runs of words that are an id or a name, unless they lie within a longer such run."""
    reached = 0
    for start in range(len(words)):
        for end in range(min(len(words), start + LONGEST_NAME), max(start, reached), -1):
            own = words[start:end]
            if not all(own):
                continue
            text = " ".join(own)
            # Students do not write the LMS's number, so amid other words it is some other number.
            is_amid = start > 0 and any(words[end:]) and register.with_lms_id(text)
            is_id = text in id_words if len(own) == 1 else not ids.is_short(text)
            spellings = filter(None, (text, ids.number_in(text)) if is_id and not is_amid else ())
            if people := next(filter(None, map(register.with_id, spellings)), register.named(text)):
                reached = end
                yield slice(start, end), people
                break
