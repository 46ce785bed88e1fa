"""Small readers of Cloze and QTI 1.2 that mark as the two systems do, in floating point."""

import html
import io
import re
from dataclasses import dataclass
from xml.etree import ElementTree
from zipfile import ZipFile

_GAP = re.compile(r"\{(\d*):([A-Z_]+):(.*?)(?<!\\)\}", re.DOTALL)
_ALTERNATIVE = re.compile(r"(=|%-?\d+%)?(.+?)(?:(?<!\\)(?<!&)(?<!&amp;)#.*)?", re.DOTALL)
_NUMERICAL = re.compile(r"(-?\d+(?:\.\d+)?):(\d+(?:\.\d+)?)")


def visible(markup):
    return html.unescape(re.sub(r"<[^>]*>", "", markup))


@dataclass
class ClozeGap:
    weight: int
    kind: str
    alternatives: list  # of (text, whether it is right)

    def accepts(self, typed):
        """The first alternative that matches decides."""
        return next((right for text, right in self.alternatives if self._fits(text, typed)), False)

    def _fits(self, text, typed):
        if self.kind == "NUMERICAL":
            middle, radius = map(float, _NUMERICAL.fullmatch(text).groups())
            return middle - radius <= float(typed) <= middle + radius
        return (visible(text) if self.kind == "MULTICHOICE" else text) == typed


class Cloze:
    def __init__(self, element):
        self.name = element.findtext("name/text")
        self.source = element.findtext("questiontext/text")
        self.feedback = element.findtext("generalfeedback/text")
        self.text = _GAP.sub("", self.source)
        self.gaps = [
            ClozeGap(int(weight), kind, [_alternative(each) for each in body.split("~")])
            for weight, kind, body in _GAP.findall(self.source)
            if int(weight)
        ]

    def score(self, answers):
        earned = (g.weight for g, typed in zip(self.gaps, answers, strict=True) if g.accepts(typed))
        return sum(earned) / sum(gap.weight for gap in self.gaps)


def _alternative(source):
    credit, text = _ALTERNATIVE.fullmatch(source).groups()
    return html.unescape(text), credit in ("=", "%100%")


def clozes(xml):
    return list(map(Cloze, ElementTree.fromstring(xml).findall("question[@type='cloze']")))


class QtiItem:
    def __init__(self, element):
        self.element = element
        fields = {f[0].text: f[1].text for f in element.iterfind(".//{*}qtimetadatafield")}
        self.kind, self.points = fields["question_type"], float(fields["points_possible"])
        self.text = element.findtext("{*}presentation/{*}material/{*}mattext")
        self.feedback = element.findtext("{*}itemfeedback//{*}mattext")
        self.blanks = {
            response.get("ident"): {
                label.findtext(".//{*}mattext"): label.get("ident")
                for label in response.iterfind(".//{*}response_label")
            }
            for response in element.iterfind(".//{*}response_lid")
        }

    def score(self, answers):
        """From 0 to 1. The answers are in the order of the blanks in the text."""
        names = [f"response_{name}" for name in re.findall(r"\[(gap\d+)\]", self.text)]
        assert sorted(names) == sorted(self.blanks)
        given = {"response1": answers[0]}
        if names:
            pairs = zip(names, answers, strict=True)
            given = {name: self.blanks[name].get(typed) for name, typed in pairs}
        return sum(
            float(condition.findtext("{*}setvar", "0")) / 100
            for condition in self.element.iterfind(".//{*}respcondition")
            if all(_holds(test, given) for test in condition.find("{*}conditionvar"))
        )


def _holds(test, given):
    answer = given.get(test.get("respident"))
    return {
        "other": lambda: True,
        "varequal": lambda: answer == test.text,
        "vargte": lambda: float(answer) >= float(test.text),
        "varlte": lambda: float(answer) <= float(test.text),
    }[test.tag.partition("}")[2]]()


def assessment(package):
    """Found as an importer finds it, through the manifest."""
    archive = ZipFile(io.BytesIO(package))
    manifest = ElementTree.fromstring(archive.read("imsmanifest.xml"))
    assert {f.get("href") for f in manifest.iterfind(".//{*}file")} < set(archive.namelist())
    file = manifest.find(".//{*}resource[@type='imsqti_xmlv1p2']/{*}file")
    return ElementTree.fromstring(archive.read(file.get("href")))


def qti_items(package):
    return list(map(QtiItem, assessment(package).iterfind(".//{*}item")))
