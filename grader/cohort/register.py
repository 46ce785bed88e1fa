"""Who is in the class, and which of them handed in what."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from itertools import product
from pathlib import PurePath
from typing import NamedTuple

from grader.cohort.lms_names import Lms
from grader.cohort.rosters import Student
from grader.cohort.submissions import Submission

LEAST_LIKENESS = 0.7  # of two spellings of one name


class Person(NamedTuple):
    """`ids` are all that a variant may have been drawn from, the likeliest first."""

    name: str
    ids: tuple[str, ...]
    lms_id: str = ""


class Register:
    """People are known by their index. With an `lms`, their `lms_id` is that system's."""

    def __init__(self, people: Sequence[Person], lms: Lms | None = None) -> None:
        self.people = people
        self._lms = lms
        self._by_lms_id = {person.lms_id: index for index, person in enumerate(people)}
        self._by_id: dict[str, list[int]] = defaultdict(list)
        self._by_name: dict[frozenset[str], list[int]] = defaultdict(list)
        for index, person in enumerate(people):
            self._by_name[_words(person.name)].append(index)
            for id in set(map(str.casefold, person.ids)):
                self._by_id[id].append(index)

    def with_roster(self, roster: Iterable[Student]) -> "Register":
        """Each gains the roster's id. Namesakes gain both, after their own; work will tell."""
        people = list(self.people)
        for student in roster:
            found = self.with_id(student.id) or self.named(student.name)
            for index in found:
                own = people[index].ids
                ids = (student.id, *own) if len(found) == 1 else (*own, student.id)
                people[index] = people[index]._replace(ids=tuple(dict.fromkeys(ids)))
        return Register(people, self._lms)

    def with_id(self, id: str | None) -> list[int]:
        return self._by_id.get((id or "").strip().casefold(), [])

    def named(self, name: str) -> list[int]:
        return self._by_name.get(words, []) if (words := _words(name)) else []

    def fitting(self, text: str) -> list[int]:
        """Those with this id, or else with this name."""
        in_lms = [self._by_lms_id[text]] if text and text in self._by_lms_id else []
        return list({*self.with_id(text), *in_lms}) or self.named(text)

    def find(self, text: str) -> int | None:
        found = self.fitting(text)
        return found[0] if len(found) == 1 else None

    def senders_of(self, submissions: Sequence[Submission]) -> list[int | None]:
        """By the names of their files or folders. Two users of an LMS are never one person."""
        found = list(map(self._sender_of, submissions))
        users = Counter(index for index, each in zip(found, submissions, strict=True) if each.label)
        return [
            None if each.label and users[index] > 1 else index
            for index, each in zip(found, submissions, strict=True)
        ]

    def _sender_of(self, submission: Submission) -> int | None:
        label = submission.label
        if label and label.lms == self._lms:
            return self._by_lms_id.get(label.id)
        named = self._named_by(submission)
        # A file and its folder may name different students.
        agreed = set.intersection(*named) if named else set()
        return agreed.pop() if len(agreed) == 1 else None

    def _named_by(self, submission: Submission) -> list[set[int]]:
        *folders, file = submission.entries[0].parts
        label = submission.label
        names = [label.name] if label else [PurePath(file).stem, *folders[1:]]
        return [set(found) for name in names if (found := self._called(name))]

    def _called(self, name: str) -> list[int]:
        """By an id, a name, or both, as `pack` names its files. In lab_2, the 2 is no id."""
        words, _, id = name.rpartition("_")
        both = [index for index in self.with_id(id) if index in self.named(words) or len(id) > 3]
        return self.with_id(name) or both or self.named(name)

    def is_named(self, index: int, name: str) -> bool:
        """Whether this may be their name, and is not plainly someone else's."""
        exactly = self.named(name)
        return index in exactly if exactly else may_be_one(name, self.people[index].name)

    def claimed_by(self, submission: Submission, claimed: Sequence[int]) -> int | None:
        """By what the work says of itself, where its name leaves that open."""
        label = submission.label
        if len(claimed) != 1 or (label and label.lms == self._lms and not label.is_anonymous):
            return None
        if label:
            return claimed[0] if self.is_named(claimed[0], label.name) else None
        named = set[int]().union(*self._named_by(submission))
        return claimed[0] if claimed[0] in named or not named else None


def may_be_one(first: str, second: str) -> bool:
    """Whether two names may be one person's, though one of them may be transliterated."""
    from anyascii import anyascii

    ones, others = _words(anyascii(first)), _words(anyascii(second))
    if not (ones and others) or ones & others or _is_garbled(first):
        return True
    pairs = [*product(ones, others), ("".join(sorted(ones)), "".join(sorted(others)))]
    return any(SequenceMatcher(None, a, b).ratio() >= LEAST_LIKENESS for a, b in pairs)


def _is_garbled(name: str) -> bool:
    """A zip that does not say its code page is read as cp437, which makes nonsense of Cyrillic."""
    is_cp437 = len(name.encode("cp437", "ignore")) == len(name)
    return is_cp437 and not any(each.isascii() and each.isalpha() for each in name)


def _words(name: str) -> frozenset[str]:
    """In any order, without case or accents."""
    decomposed = unicodedata.normalize("NFKD", name.casefold().replace("ł", "l"))
    bare = "".join(each for each in decomposed if not unicodedata.combining(each))
    return frozenset(word for word in re.findall(r"[^\W_]+", bare) if not word.isdecimal())
