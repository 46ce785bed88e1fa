"""Who is in the class, and whom an id, a name or a variant stands for."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple, TypeVar

from grader.authoring import codes
from grader.cohort import ids, names
from grader.cohort.lms_names import Label, Lms
from grader.cohort.rosters import Student
from grader.errors import InputError, Problem

Key = TypeVar("Key")


class Person(NamedTuple):
    """`ids` are all that a variant may have been drawn from, the likeliest first.

    `variants` are the numbers of the variants that may have been issued to them.
    """

    name: str
    ids: tuple[str, ...]
    lms_id: str = ""
    group: str = ""
    variants: tuple[int, ...] = ()

    @property
    def key(self) -> str:
        """What reports and the overrides file call them."""
        return f"{self.name} ({self.lms_id or self.ids[0]})".strip()


class Register:
    """People are known by their index. With an `lms`, their `lms_id` is that system's.

    With `has_roster`, the sheets were made for just these people, one for each.
    """

    def __init__(
        self, people: Sequence[Person], lms: Lms | None = None, *, has_roster: bool = False
    ) -> None:
        self.people = people
        self.lms = lms
        self.has_roster = has_roster

    def with_roster(self, roster: Iterable[Student]) -> "Register":
        """Each gains the roster's id. Namesakes gain both, after their own; work will tell."""
        people = list(self.people)
        for student in roster:
            found = self.with_id(student.id) or self.named(student.name)
            for index in found:
                own = people[index].ids
                both = (student.id, *own) if len(found) == 1 else (*own, student.id)
                people[index] = people[index]._replace(ids=tuple(dict.fromkeys(both)))
        return Register(people, self.lms, has_roster=True)

    def with_gradebook(self, gradebook: "Register") -> "Register":
        """Each gains the LMS's number and group from the row that is theirs alone."""
        rows = [gradebook.with_id(person.ids[0]) for person in self.people]
        taken = {row for own in rows for row in own}
        for index, person in enumerate(self.people):
            rows[index] = rows[index] or [r for r in gradebook.named(person.name) if r not in taken]
        claims, people = Counter(row for own in rows for row in own), list(self.people)
        for index, own in enumerate(rows):
            if len(own) == 1 and claims[own[0]] == 1:
                person, row = people[index], gradebook.people[own[0]]
                both = tuple(dict.fromkeys((*person.ids, *row.ids)))
                people[index] = row._replace(
                    name=person.name or row.name, ids=both, variants=person.variants
                )
        return Register(people, gradebook.lms, has_roster=self.has_roster)

    def with_variants(self, seed: str) -> "Register":
        """Each gains the variants that this seed gives for their ids."""
        people = [
            each._replace(variants=tuple(codes.number_of(seed, id) for id in each.ids))
            for each in self.people
        ]
        return Register(people, self.lms, has_roster=self.has_roster)

    def with_id(self, id: str) -> list[int]:
        """Those with this very id, or else with another spelling of it."""
        exactly = self._by_id.get(id.strip().casefold())
        return exactly or self._by_plain_id.get(ids.plain(id), [])

    def with_lms_id(self, id: str) -> list[int]:
        return self._by_lms_id.get(id, [])

    def named(self, name: str) -> list[int]:
        spelled = names.joined(names.words_of(name))
        return self._by_name.get(spelled) or self._by_short_name.get(spelled, [])

    def with_word(self, word: str) -> list[int]:
        """Those who have it in their name. It is spelled as `names.words_of` gives it."""
        return self._by_word.get(word, [])

    def in_group(self, name: str) -> list[int]:
        return self._by_group.get(names.joined(names.words_of(name)), [])

    def fitting(self, text: str) -> list[int]:
        """Those with this id, or else with this name."""
        exactly = {*self._by_id.get(text.strip().casefold(), ()), *self.with_lms_id(text)}
        return sorted(exactly) or self.with_id(text) or self.named(text)

    def meant_by(self, text: str) -> list[int]:
        """The one student, or the group, that a person means by this. Nobody if that is unclear."""
        found = self.fitting(text)
        return (found if len(found) == 1 else []) if found else self.in_group(text)

    def is_named(self, index: int, name: str) -> bool:
        """Whether this may be their name, and is not plainly someone else's."""
        exactly = self.named(name)
        return index in exactly if exactly else names.may_be_one(name, self.people[index].name)

    def may_be_called(self, index: int, name: str) -> bool:
        """Whether this may be their name as friends say it, or as another alphabet has it."""
        words = names.words_of(name)
        bearers = [set(self.with_word(word)) for word in words]
        is_a_classmates = len(words) > 1 and set.intersection(*bearers) - {index}
        if is_a_classmates or self.named(name):
            return False
        # A list may put the surname first, so a word that classmates share may be a first name.
        own = [word for word in words if self.with_word(word) == [index]]
        return names.may_be_familiar(name, self.people[index].name, own)

    def count_known_words(self, text: str) -> int:
        return sum(word in self._by_word for word in names.words_of(text))

    def check_download(self, labels: Iterable[Label], gradebook: str) -> None:
        """Raises InputError if the LMS's files and its gradebook have no student in common."""
        named = [label for label in labels if not label.is_anonymous]
        own = (label for label in named if label.lms == self.lms)
        if (
            self.lms
            and named
            and not any(self.with_lms_id(label.id) or self.in_group(label.name) for label in own)
        ):
            cause = "none of the submissions is from a student here; download this assignment's own"
            raise InputError(Problem(gradebook, 1, cause))

    @property
    def has_groups(self) -> bool:
        return bool(self._by_group)

    @cached_property
    def issued(self) -> Mapping[int, list[int]]:
        """The people that each variant's number was issued to."""
        return self._indexed(lambda person: person.variants)

    @cached_property
    def id_forms(self) -> ids.IdForms:
        """A student does not know the LMS's own number, so a number of that length is no id."""
        return ids.IdForms(
            id for each in self.people for id in ids.with_logins(each.ids) if id != each.lms_id
        )

    @cached_property
    def _by_id(self) -> Mapping[str, list[int]]:
        return self._indexed(lambda person: map(str.casefold, person.ids))

    @cached_property
    def _by_plain_id(self) -> Mapping[str, list[int]]:
        return self._indexed(lambda person: map(ids.plain, ids.with_logins(person.ids)))

    @cached_property
    def _by_lms_id(self) -> Mapping[str, list[int]]:
        return self._indexed(lambda person: [person.lms_id])

    @cached_property
    def _by_name(self) -> Mapping[str, list[int]]:
        return self._indexed(lambda person: names.spellings_of(person.name))

    @cached_property
    def _by_short_name(self) -> Mapping[str, list[int]]:
        return self._indexed(lambda person: names.short_spellings_of(person.name))

    @cached_property
    def _by_word(self) -> Mapping[str, list[int]]:
        return self._indexed(lambda person: names.words_of(person.name))

    @cached_property
    def _by_group(self) -> Mapping[str, list[int]]:
        return self._indexed(lambda person: [names.joined(names.words_of(person.group))])

    def _indexed(self, keys_of: Callable[[Person], Iterable[Key]]) -> Mapping[Key, list[int]]:
        found = defaultdict(list)
        for index, person in enumerate(self.people):
            for key in filter(None, set(keys_of(person))):
                found[key].append(index)
        return dict(found)
