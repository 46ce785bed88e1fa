"""A QTI 1.2 package, in the dialect that Canvas writes and reads."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from xml.etree.ElementTree import Element

from grader.engine.images import detached
from grader.engine.numbers import Number
from grader.rendering.quizzes.canvas import (
    IMAGES,
    IMAGES_ADDRESS,
    MULTIPLE_CHOICE,
    Blank,
    Item,
    blank_name,
    items_of,
)
from grader.rendering.quizzes.markup import add, as_name, as_xml, decimal
from grader.rendering.quizzes.outline import Quiz
from grader.rendering.quizzes.tolerance import Window
from grader.rendering.zips import zipped

_QTI = "http://www.imsglobal.org/xsd/ims_qtiasiv1p2"
_PACKAGE = "http://www.imsglobal.org/xsd/imsccv1p1/imscp_v1p1"
_CANVAS = "http://canvas.instructure.com/xsd/cccv1p0"
_SETTINGS = "associatedcontent/imscc_xmlv1p1/learning-application-resource"
_RESPONSE, _FEEDBACK = "response1", "general_fb"
_ANSWERS_IN_A_BLANK = 100_000


def as_qti_zip(quiz: Quiz) -> bytes:
    pools = [items_of(quiz, pool) for pool in quiz.pools]
    # Canvas overwrites what has the same identifier, so other content must have another.
    content = [
        (item.title, item.text, decimal(item.points), *item.options)
        for own in pools
        for item in own
    ]
    ident = "q" + sha256(ascii(content).encode()).hexdigest()[:24]
    questions, settings = f"{ident}/{ident}.xml", f"{ident}/assessment_meta.xml"
    documents = {questions: _assessment(ident, quiz, pools), settings: _settings(ident, quiz)}
    images = _detach_images(documents.values())
    documents = {"imsmanifest.xml": _manifest(ident, questions, settings, images), **documents}
    return zipped({name: as_xml(root).encode() for name, root in documents.items()} | images)


def _detach_images(roots: Iterable[Element]) -> dict[str, bytes]:
    """Takes them out of the texts, and gives them by their paths in the package."""
    images = {}
    for element in (each for root in roots for each in root.iter()):
        if element.text and (
            element.get("texttype") == "text/html" or element.tag == "description"
        ):
            element.text, own = detached(element.text, IMAGES_ADDRESS)
            images.update({f"{IMAGES}/{name}": data for name, data in own.items()})
    return images


def _manifest(ident: str, questions: str, settings: str, images: Iterable[str]) -> Element:
    root = Element("manifest", xmlns=_PACKAGE, identifier=f"{ident}_manifest")
    metadata = add(root, "metadata")
    add(metadata, "schema", "IMS Content")
    add(metadata, "schemaversion", "1.1.3")
    add(root, "organizations")
    resources = add(root, "resources")
    quiz = add(resources, "resource", identifier=ident, type="imsqti_xmlv1p2")
    add(quiz, "file", href=questions)
    add(quiz, "dependency", identifierref=f"{ident}_meta")
    meta = add(resources, "resource", identifier=f"{ident}_meta", type=_SETTINGS, href=settings)
    add(meta, "file", href=settings)
    for number, path in enumerate(images, 1):
        own = f"{ident}_image{number}"
        add(
            add(resources, "resource", identifier=own, type="webcontent", href=path),
            "file",
            href=path,
        )
    return root


def _settings(ident: str, quiz: Quiz) -> Element:
    root = Element("quiz", xmlns=_CANVAS, identifier=ident)
    add(root, "title", as_name(quiz.title, quiz.writer))
    add(root, "description", quiz.description)
    add(root, "quiz_type", "assignment")
    return root


def _assessment(ident: str, quiz: Quiz, pools: Sequence[Sequence[Item]]) -> Element:
    root = Element("questestinterop", xmlns=_QTI)
    assessment = add(root, "assessment", ident=ident, title=as_name(quiz.title, quiz.writer))
    whole = add(assessment, "section", ident="root_section")
    for number, (pool, items) in enumerate(zip(quiz.pools, pools, strict=True), 1):
        section, own = whole, f"{ident}_{number}"
        if pool.size > 1:
            title = as_name(quiz.title_of(pool), quiz.writer)
            section = add(whole, "section", ident=own, title=title)
            selection = add(section, "selection_ordering/selection")
            add(selection, "selection_number", "1")
            add(selection, "selection_extension/points_per_item", decimal(items[0].points))
        for index, item in enumerate(items, 1):
            _item(add(section, "item", ident=f"{own}_{index}", title=item.title), item)
    return root


def _item(element: Element, item: Item) -> None:
    metadata = add(element, "itemmetadata/qtimetadata")
    for name, entry in (("question_type", item.kind), ("points_possible", decimal(item.points))):
        field = add(metadata, "qtimetadatafield")
        add(field, "fieldlabel", name)
        add(field, "fieldentry", entry)
    shown = add(element, "presentation")
    add(shown, "material/mattext", f"<div>{item.text}</div>", texttype="text/html")
    if item.kind != "text_only_question":
        _responses(shown, _scoring(element, item), item)
    if item.feedback:
        feedback = add(element, "itemfeedback", ident=_FEEDBACK)
        add(feedback, "flow_mat/material/mattext", item.feedback, texttype="text/html")


def _scoring(element: Element, item: Item) -> Element:
    scoring = add(element, "resprocessing")
    limits = {"minvalue": "0", "maxvalue": "100"}
    add(scoring, "outcomes/decvar", varname="SCORE", vartype="Decimal", **limits)
    if item.feedback:
        always = add(scoring, "respcondition", **{"continue": "Yes"})
        add(always, "conditionvar/other")
        add(always, "displayfeedback", feedbacktype="Response", linkrefid=_FEEDBACK)
    return scoring


def _responses(shown: Element, scoring: Element, item: Item) -> None:
    for index, blank in enumerate(item.blanks):
        _blank(shown, scoring, index, blank, Number(100, len(item.blanks)))
    if item.options:
        _options(shown, scoring, item)
    if item.blanks or item.options:
        return
    box = add(add(shown, "response_str", ident=_RESPONSE, rcardinality="Single"), "render_fib")
    add(box, "response_label", ident="answer1")
    condition = add(scoring, "respcondition", **{"continue": "No"})
    if item.window:
        box.set("fibtype", "Decimal")
        _bounds(condition, item.window)
    else:
        add(condition, "conditionvar/other")


def _options(shown: Element, scoring: Element, item: Item) -> None:
    is_multiple = item.kind == MULTIPLE_CHOICE
    count = "Multiple" if is_multiple else "Single"
    choices = add(add(shown, "response_lid", ident=_RESPONSE, rcardinality=count), "render_choice")
    condition = add(scoring, "respcondition", **{"continue": "No"})
    wanted = add(condition, "conditionvar/and" if is_multiple else "conditionvar")
    for number, (text, is_right) in enumerate(item.options, _ANSWERS_IN_A_BLANK):
        choice = add(choices, "response_label", ident=str(number))
        add(choice, "material/mattext", text, texttype="text/html")
        if is_right or is_multiple:
            add(
                wanted, "varequal" if is_right else "not/varequal", str(number), respident=_RESPONSE
            )
    add(condition, "setvar", "100", action="Set", varname="SCORE")


def _bounds(condition: Element, window: Window) -> None:
    both = add(condition, "conditionvar")
    for tag, end in (("vargte", window.low), ("varlte", window.high)):
        add(both, tag, decimal(end), respident=_RESPONSE)
    add(condition, "setvar", "100", action="Set", varname="SCORE")


def _blank(shown: Element, scoring: Element, index: int, blank: Blank, worth: Number) -> None:
    name = f"response_{blank_name(index)}"
    response = add(shown, "response_lid", ident=name)
    add(response, "material/mattext", blank_name(index))
    choices = add(response, "render_choice")
    for number, (text, is_right) in enumerate(blank, (index + 1) * _ANSWERS_IN_A_BLANK):
        choice = add(choices, "response_label", ident=str(number))
        add(choice, "material/mattext", text, texttype="text/plain")
        if is_right:
            condition = add(scoring, "respcondition")
            add(condition, "conditionvar/varequal", str(number), respident=name)
            add(condition, "setvar", decimal(worth), action="Add", varname="SCORE")
