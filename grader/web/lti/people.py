"""Courses, members and accounts for those whom a platform names."""

from django.contrib.auth.hashers import make_password
from django.db.models import QuerySet
from lti_tool.models import LtiDeployment, LtiUser

from grader.formats import LANGUAGES
from grader.web import accounts, rosters
from grader.web.lti import scores
from grader.web.lti.claims import Launch, Person
from grader.web.lti.models import Context, Enrolment
from grader.web.models import NAME_LENGTH, Course, Member, Role, User, new_secret
from grader.web.storing import writing


def context_for(deployment: LtiDeployment, launch: Launch) -> Context:
    assert launch.context is not None
    found = Context.objects.filter(deployment=deployment, id_on_platform=launch.context.id)
    context = found.first() or _new_context(deployment, launch)
    if (url := launch.roster.context_memberships_url) and url != context.roster_url:
        with writing():
            found.update(roster_url=url)
    return context


def _new_context(deployment: LtiDeployment, launch: Launch) -> Context:
    named, language = launch.context, launch.presentation.locale[:2].lower()
    assert named is not None
    with writing():
        LtiDeployment.objects.select_for_update().get(pk=deployment.pk)
        place = {"deployment": deployment, "id_on_platform": named.id}
        if made_meanwhile := Context.objects.filter(**place).first():
            return made_meanwhile
        course = Course.objects.create(
            title=named.title or named.label or named.id[:NAME_LENGTH],
            language=language if language in LANGUAGES else "en",
        )
        return Context.objects.create(course=course, **place)


def enrol(context: Context, person: Person, role: Role) -> Member:
    """The platform's word on their name and role replaces what is stored."""
    with writing():
        Context.objects.select_for_update(no_key=True).get(pk=context.pk)
        known, _ = LtiUser.objects.select_for_update(no_key=True).get_or_create(
            registration_id=context.deployment.registration_id, sub=person.sub
        )
        # The member is saved whole below, so another launch must not give it an account meanwhile.
        locked = context.enrolments.select_for_update(of=("member",), no_key=True)
        enrolment = locked.select_related("member").filter(person=known).first()
        member = enrolment.member if enrolment else _listed(context, person, role)
        is_changed = enrolment is None or member.role != role
        _bring_up_to_date(member, person, role)
        _give_account(member, known)
        if enrolment is None:
            context.enrolments.create(person=known, member=member)
        if is_changed and member.sheets.exists():
            scores.follow.enqueue(member=member.pk)
    return member


def shut_out(enrolments: QuerySet[Enrolment]) -> None:
    """Staff lose the course until the platform names them again. Students keep their work."""
    with writing():
        members = Member.objects.filter(pk__in=enrolments.values("member"))
        members.exclude(role=Role.STUDENT).update(user=None)


def _listed(context: Context, person: Person, role: Role) -> Member:
    """One whom the instructor has listed under this student id, unless someone is them already."""
    if role == Role.STUDENT and person.student_id:
        free = rosters.students_of(context.course).select_for_update(no_key=True).filter(user=None)
        free = free.exclude(pk__in=context.enrolments.values("member"))
        if member := free.filter(key=rosters.key_of(person.student_id)).first():
            return member
    return Member(course=context.course, role=role)


def _bring_up_to_date(member: Member, person: Person, role: Role) -> None:
    if role == Role.STUDENT and member.key is None:
        if member.pk:
            member.sheets.all().delete()  # what they tried as staff is no student's work
        member.student_id = _free_id(member.course_id, person)
        member.key = rosters.key_of(member.student_id)
    if member.is_staff and role == Role.STUDENT:
        member.user = None
    member.role, member.name = role, person.full_name or member.name
    member.save()


def _free_id(course: int, person: Person) -> str:
    wanted = (person.student_id, person.sub.strip()[:NAME_LENGTH])
    taken = Member.objects.filter(course_id=course)
    free = (id for id in wanted if id and not taken.filter(key=rosters.key_of(id)).exists())
    return next(free, f"lms-{new_secret()[:12]}")


def _give_account(member: Member, known: LtiUser) -> None:
    """Staff have one for all their courses, and a student one for each.

    A course's staff see a student's personal link, so it must open nothing but that course.
    """
    if member.is_staff:
        if known.auth_user is None:
            name = member.name or known.sub[:NAME_LENGTH]
            known.auth_user = User.objects.create(name=name, password=make_password(None))
            known.save()
        as_student = member.user if member.user != known.auth_user else None
        member.user, member.name = known.auth_user, member.name or known.auth_user.name
        member.save()
        accounts.delete_if_unused(as_student)
    if member.user_id and member.name:
        User.objects.filter(pk=member.user_id, login=None).update(name=member.name)


def account_of(member: Member) -> User:
    return member.user or accounts.user_for(member)
