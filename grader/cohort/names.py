"""Compares names and ids, however a person, a file system or an LMS has spelled them."""

import re
from collections.abc import Collection, Iterator, Sequence
from difflib import SequenceMatcher
from itertools import permutations

from anyascii import anyascii

from grader.cohort import first_names
from grader.formats import PHOTOS

# How alike two words must be, from 0 to 1.
MISSPELLED = 0.85  # Hadad and Haddad
FAMILIAR = 0.75  # Ania and Anna
TRANSLITERATED = 0.7  # Julia and Yuliya
NICKNAME = 0.44  # Jim and James, if the surname is the same
MOST_WORDS_IN_ANY_ORDER = 4

_DROPPED = re.compile(r"['’`ʼ\"&]")  # Moodle takes them out of a file's name
_OTHER_ALPHABETS = re.compile("[\u0080-\u052f\u1e00-\u1fff]+")  # accented Latin, Greek, Cyrillic
_TYPED = r"\.(?:[ct]sv|te?xt|md|markdown|html?|xls[xm]?|od[st]|docx?|pdf|ya?ml|json|zip)"
# Ильич, Кузьмич and a few others lack the usual ending. Ulrich and Aldrich are no patronymics.
_PATRONYMIC = re.compile(r".*(v[iy]ch|vna|ichna)|(il[ljy]?|kuzm|luk|fom|nikit)ich")
_STUDY_GROUP = re.compile(r"\b([A-ZА-ЯЁ]{2,5}[a-zа-яё]?)-\d\d")
_EXTENSIONS = re.compile(f"(?i)(?:{'|'.join([_TYPED, *map(re.escape, PHOTOS)])})+$")


def words_of(text: str) -> list[str]:
    """Its words and numbers in Latin letters, without case, accents or apostrophes."""
    latin = _OTHER_ALPHABETS.sub(lambda found: anyascii(found[0]), text)
    return re.findall(r"[^\W_]+", _DROPPED.sub("", latin).casefold())


# A file's name is made of these as often as of a person's name. They are never a stranger's name.
ABOUT_WORK = frozenset(
    words_of(
        """and answer answers assignment at bayes by calculations class completed copy corrected
        done draft ex exam exercise file filled final first for from group here home homework hw id
        image img lab last late learning means my name network networks neural new no nr of online
        page part perceptron photo problem quiz report results rule scan screenshot set sheet
        solution solutions solved student submission submissions table task test text the to
        training tree untitled updated version week with work worksheet your
        albumu arkusz ćwiczenie dom domowa grupa imię kolokwium kopia lista moja moje nazwisko
        odpowiedzi praca prace rozwiązanie sieci sprawozdanie strona wersja zad zadanie
        вариант группа дз домашнее домашняя задание задача имя контрольная копия лабораторная лист
        моя ответы отчёт персептрон работа работы решение страница студент фамилия"""
    )
)

_FIRST_NAMES = [frozenset(words_of(forms)) for forms in first_names.FORMS]


def may_be_in_a_name(word: str) -> bool:
    return word.isalpha() and len(word) > 1 and word not in ABOUT_WORK


def is_patronymic(word: str) -> bool:
    return bool(_PATRONYMIC.fullmatch(word))


def has_another_patronymic(written: Sequence[str], listed: str) -> bool:
    """Whether the `written` words and the listed name both have a patronymic, and these differ."""
    ones, others = (list(filter(is_patronymic, each)) for each in (written, words_of(listed)))
    is_shared = any(_are_alike(one, other, FAMILIAR) for one in ones for other in others)
    return bool(ones and others) and not is_shared


def study_groups_in(text: str) -> list[str]:
    """The letters of a group's code beside a name, as in "Кузнецов Олег ИВТ-21".

    Beside fewer than two other words they may be a surname, as in "Anna LEE-01".
    """
    others = words_of(_STUDY_GROUP.sub(" ", text))
    is_beside_a_name = sum(word.isalpha() and word not in ABOUT_WORK for word in others) > 1
    return words_of(" ".join(_STUDY_GROUP.findall(text))) if is_beside_a_name else []


def joined(words: Sequence[str]) -> str:
    """Joins words so that O'Brien, O Brien and obrien are equal, but 1 2 is not 12."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(words))


def spellings_of(name: str) -> Iterator[str]:
    """The whole name, joined, with its words in any order."""
    words = words_of(name)
    if len(words) <= MOST_WORDS_IN_ANY_ORDER:
        return map(joined, permutations(words))
    return (joined([*words[first:], *words[:first]]) for first in range(len(words)))


def short_spellings_of(name: str) -> Iterator[str]:
    """A name of three words without the middle one, or without a patronymic at its end."""
    words = words_of(name)
    if len(words) == 3 and all(map(str.isalpha, words)):
        first, second, third = words
        yield from (first + third, third + first)
        if is_patronymic(third):
            yield from (first + second, second + first)


def without_extensions(name: str) -> str:
    """`s12.csv.txt` gives `s12`, and `anna.lee.csv` gives `anna.lee`."""
    return _EXTENSIONS.sub("", name)


def may_be_one(first: str, second: str, likeness: float = MISSPELLED) -> bool:
    """Whether these may be one person's names. A shared first name is not enough.

    Each word of the shorter name must be like one in the longer name.
    """
    shorter, longer = sorted((words_of(first), words_of(second)), key=len)
    if not shorter or _is_garbled(first):
        return True
    least = TRANSLITERATED if _is_cyrillic(first) != _is_cyrillic(second) else likeness
    is_within = all(any(_are_alike(word, other, least) for other in longer) for word in shorter)
    return is_within and (len(shorter) > 1 or len(longer) == 1 or second.split() == [second])


def may_be_familiar(written: str, listed: str, rare_words: Collection[str]) -> bool:
    """Whether `written` may stand for a listed name: Thomas May for Tom May, Wang Fang for 王芳.

    A known form of the first name passes, as Ola does for Aleksandra. One that is only somewhat
    like it passes only before a surname that is one of the `rare_words`.
    """
    ones, others = words_of(written), words_of(listed)
    if has_another_patronymic(ones, listed):
        return False
    if may_be_one(written, listed, FAMILIAR) or _differ_in_a_familiar_form(ones, others):
        return True
    if "".join(ones).isascii() != "".join(others).isascii():  # as in Chinese, words may run on
        latin = joined(words_of(anyascii(listed)))
        return any(_are_alike(e, latin, TRANSLITERATED) for e in spellings_of(anyascii(written)))
    given, *rest = words_of(" ".join(reversed(listed.split(",")))) or [""]  # as in "May, Tom"
    has_surname = ones[-1:] == rest[-1:] and ones[-1] in rare_words
    # The first two letters are shared by Mike and Michael, or there is only an initial.
    return has_surname and (given.startswith(ones[0][:2]) or _are_alike(ones[0], given, NICKNAME))


def _differ_in_a_familiar_form(written: Sequence[str], listed: Sequence[str]) -> bool:
    """Whether one written word is another form of a listed first name, and the rest is listed."""
    extra = [word for word in written if word not in listed and not is_patronymic(word)]
    missing = set(listed).difference(written)
    if len(extra) != 1 or len(missing) == len(set(listed)):
        return False
    return any(extra[0] in forms and not forms.isdisjoint(missing) for forms in _FIRST_NAMES)


def _are_alike(word: str, other: str, least: float) -> bool:
    if word == other or not word.isalpha():
        return word == other
    return SequenceMatcher(None, word, other).ratio() >= least


def _is_cyrillic(name: str) -> bool:
    return bool(re.search("[\u0400-\u04ff]", name))


def _is_garbled(name: str) -> bool:
    """A program that repacks a zip may have read Cyrillic as cp437, which makes nonsense of it."""
    is_cp437 = len(name.encode("cp437", "ignore")) == len(name)
    return is_cp437 and not any(each.isascii() and each.isalnum() for each in name)
