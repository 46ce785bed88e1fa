"""A course's side of its LMS: choosing an assignment, the roster, and how the scores stand."""

from collections.abc import Collection

from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from grader.engine.prose import Text
from grader.web.access import INSTRUCTOR, STAFF, member_in, user_of
from grader.web.addresses import address_of
from grader.web.lti import calls, framing, links, origins, rosters, scores
from grader.web.lti.models import Context, Score
from grader.web.models import Assignment, Member
from grader.web.pages import page, tell
from grader.web.parameters import paged, whole_number
from grader.web.rosters import students_of
from grader.web.views.errors import error_page


def choice_key(member: Member) -> str:
    """Under it the session keeps the deep linking request that is being answered."""
    return f"lti-choice-{member.course_id}"


def course(request: HttpRequest, id: int) -> HttpResponse:
    context, me = context_in(request, id, STAFF)
    failed = context.failed_scores().select_related("link__assignment", "enrolment__member")
    return page(
        request,
        "lti_course",
        me,
        lms=context,
        columns=_columns(context),
        failed=paged(request, failed.order_by("pk")),
        strangers=students_of(me.course)
        .exclude(pk__in=context.enrolments.values("member"))
        .count(),
        is_choosing=choice_key(me) in request.session,
        explained=calls.explained,
    )


def _columns(context: Context) -> list[tuple[Assignment, tuple[int, int] | None]]:
    """How many of its scores have arrived and how many wait, if it has a column."""
    counts = context.links.values_list("assignment").annotate(
        sent=Count("scores", filter=Q(scores__sent__gte=0, scores__due=None)),
        waiting=Count("scores", filter=Q(scores__due__isnull=False)),
    )
    known = {id: (sent, waiting) for id, sent, waiting in counts}
    graded = context.course.assignments.filter(is_practice=False).order_by("pk")
    return [(each, known.get(each.pk)) for each in graded]


def choose(request: HttpRequest, id: int) -> HttpResponse:
    context, me = context_in(request, id, INSTRUCTOR)
    if (asked := request.session.get(choice_key(me))) is None:
        return error_page(request, 409, Text("Begin in your LMS, by adding an activity there."))
    assignments = me.course.assignments.order_by("pk")
    if request.method != "POST":
        return page(request, "lti_choose", me, assignments=list(assignments))
    chosen = get_object_or_404(assignments, pk=whole_number(request.POST.get("assignment")))
    token = links.signed_choice(context, asked, chosen, address_of(request, "lti-launch"))
    del request.session[choice_key(me)]
    response = page(
        request, "lti_return", title=chosen.title, target=asked["deep_link_return_url"], jwt=token
    )
    framing.let_post(response, origins.of(context.deployment.registration))
    return response


@require_POST
def read_roster(request: HttpRequest, id: int) -> HttpResponse:
    context, _ = context_in(request, id, INSTRUCTOR)
    if not context.roster_url:
        return error_page(request, 409, Text("The LMS does not offer this course's roster."))
    rosters.ask(context, user_of(request))
    return redirect("lti-course", id)


@require_POST
def send_again(request: HttpRequest, id: int) -> HttpResponse:
    context, _ = context_in(request, id, INSTRUCTOR)
    every = Score.objects.filter(link__context=context)
    scores.send_again(every if "all" in request.GET else context.failed_scores())
    tell(request, Text("The scores will be sent again."))
    return redirect("lti-course", id)


def context_in(request: HttpRequest, id: int, roles: Collection[str]) -> tuple[Context, Member]:
    """The LMS's side of the course with this id, and the caller."""
    me = member_in(request, id, roles)
    return get_object_or_404(Context, course=me.course), me
