"""The class report, the results workbook and the gradebook."""

from django.http import HttpRequest, HttpResponse
from markupsafe import Markup

from grader.engine.numbers import fixed, spell
from grader.formats import has_decimal_comma
from grader.rendering import class_report, results_workbook
from grader.web import class_results, rosters
from grader.web.access import STAFF, assignment_in, member_in
from grader.web.downloads import as_csv, download
from grader.web.models import Assignment, Sheet, exact
from grader.web.pages import page
from grader.web.words import language


def report(request: HttpRequest, id: int) -> HttpResponse:
    assignment, me = assignment_in(request, id, STAFF)
    body = class_report.as_html(class_results.report_of(assignment), language(), "class/body")
    return page(request, "document", me, assignment, content=Markup(body))


def workbook(request: HttpRequest, id: int) -> HttpResponse:
    assignment, me = assignment_in(request, id, STAFF)
    members = class_results.members_of(assignment)
    return download(
        "results.xlsx",
        results_workbook.as_xlsx(class_results.example_of(assignment), members, me.course.language),
    )


def gradebook(request: HttpRequest, id: int) -> HttpResponse:
    """In each assignment's points. A cell stays empty without work, and while it is in review."""
    course = member_in(request, id, STAFF).course
    worths = class_results.worths_in(course)
    marked = Sheet.objects.filter(assignment__in=worths, score__isnull=False)
    scores = {
        (member, assignment): score
        for member, assignment, score in marked.values_list("member", "assignment", "score")
    }
    has_comma = has_decimal_comma(course.language)

    def cell(member: int, assignment: Assignment) -> str:
        score = exact(scores.get((member, assignment.pk)))
        points = "" if score is None else fixed(score * worths[assignment], 2)
        return points.replace(".", ",") if has_comma else points

    header = ["id", "name", *(f"{each.title} / {spell(worth)}" for each, worth in worths.items())]
    students = rosters.students_of(course).values_list("pk", "student_id", "name")
    rows = [[id, name, *(cell(pk, each) for each in worths)] for pk, id, name in students]
    return download("gradebook.csv", as_csv([header, *rows], ";" if has_comma else ","))
