"""Variant codes, such as K7M2-X9QR.

Five characters number the variant, two are a fingerprint of the spec, and the last is a check.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from pydantic import BaseModel

from grader.authoring.dice import digest
from grader.models.spec import Spec

ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's: no I, L, O or U
NUMBERS = 32**5
GROUPS = 1024  # the numbers below this are those of groups A, B, …, not of students
_PRINTS = 32**2
_LOOK_ALIKES = str.maketrans("OILАВСЕКМНОРТХ", "011ABCEKMH0PTX", "- –−")
# These change neither a number nor the way that it is worked out.
_COSMETIC = (
    "title",
    "statement",
    "instruction",
    "closed_book",
    "answer_tables",
    "language",
    "points",
    "symbols",
    "marking",
    "look",
    "wrong",
    "translations",
    "picture",
)


class Code(NamedTuple):
    number: int
    fingerprint: int

    def __str__(self) -> str:
        whole = self.number * _PRINTS + self.fingerprint
        digits = [whole // 32**place % 32 for place in reversed(range(7))]
        text = "".join(ALPHABET[digit] for digit in (*digits, _check(digits)))
        return f"{text[:4]}-{text[4:]}"


def read_code(text: str) -> Code | None:
    """None if it is mistyped."""
    digits = [ALPHABET.find(each) for each in text.strip()[:20].upper().translate(_LOOK_ALIKES)]
    if len(digits) != 8 or -1 in digits or _check(digits[:7]) != digits[7]:
        return None
    whole = sum(digit * 32**place for place, digit in enumerate(reversed(digits[:7])))
    return Code(*divmod(whole, _PRINTS))


def number_of(seed: str, student: str) -> int:
    """Letter case and outer spaces do not make another student."""
    return GROUPS + digest("student", seed, student.strip().casefold()) % (NUMBERS - GROUPS)


def fingerprint(specs: Iterable[Spec | None], layout: Sequence[object] = ()) -> int:
    return digest_of(specs, layout) % _PRINTS


def digest_of(specs: Iterable[Spec | None], layout: Sequence[object] = ()) -> int:
    """None stands for an exam's question. `layout` is whatever else tells exams apart."""
    sections = (_plain(_without_the_parts_words(spec)) if spec else {} for spec in specs)
    plain = [{k: v for k, v in own.items() if k not in _COSMETIC} for own in sections]
    return digest("specs", plain, *layout)


def _without_the_parts_words(spec: Spec) -> Spec:
    """Of a part, only the values that it asks for belong to a variant."""
    return spec.with_value(("parts",), [part.ask for part in spec.parts]) if spec.parts else spec


def _plain(section: BaseModel) -> dict[str, object]:
    """Only the keys that the author wrote, so that a later release's new ones change nothing."""

    def value(item: object) -> object:
        if isinstance(item, BaseModel):
            return _plain(item)
        if isinstance(item, dict):
            return [[key, value(each)] for key, each in item.items()]
        return list(map(value, item)) if isinstance(item, list | tuple) else str(item)

    return {key: value(getattr(section, key)) for key in sorted(section.model_fields_set)}


def _check(digits: Iterable[int]) -> int:
    """Horner's rule in GF(32), which catches any one wrong character and any two exchanged."""
    total = 0
    for digit in digits:
        total = (total ^ digit) << 1
        total ^= 0b100101 * (total >> 5)
    return total
