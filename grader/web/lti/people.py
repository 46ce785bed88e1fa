"""Courses, members and accounts for those whom a platform names."""

from django.contrib.auth.hashers import make_password
from django.db.models import QuerySet
from lti_tool.models import LtiDeployment, LtiUser

from grader.formats import LANGUAGES
from grader.web import accounts, rosters
from grader.web.lti import scores
from grader.web.lti.claims import Launch, Person, is_a_variable
from grader.web.lti.models import Context, Enrolment
from grader.web.models import NAME_LENGTH, Course, Invitation, Member, Role, User, new_secret
from grader.web.storing import record, writing

_RANKS = (Role.STUDENT, Role.ASSISTANT, Role.INSTRUCTOR)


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


def enrol(context: Context, person: Person, role: Role, *, by_roster: bool = False) -> Member:
    """The platform's word on their name and role replaces what is stored.

    A role that an instructor has set stays. A roster never demotes, since Moodle's lists a
    non-editing teacher as a learner.
    """
    with writing():
        Context.objects.select_for_update(no_key=True).get(pk=context.pk)
        known, _ = LtiUser.objects.select_for_update(no_key=True).get_or_create(
            registration_id=context.deployment.registration_id, sub=person.sub
        )
        enrolment = _locked(context).filter(person=known).first()
        if enrolment is None:
            member = _listed(context, person, role)
            _update(member, known, person, role)
            context.enrolments.create(person=known, member=member)
            _send_scores_of(member)
            return member
        member, before = enrolment.member, Role(enrolment.member.role)
        if by_roster and _RANKS.index(role) < _RANKS.index(before):
            return member  # nor does it let one in again who has been shut out
        _update(member, known, person, before if enrolment.keeps_role else role)
        if member.role != before:
            _send_scores_of(member)
    return member


def set_role(context: Context, member_id: int, role: Role | None, by: User) -> None:
    """Gives a member a role that stays. With None, the platform decides again from now on."""
    with writing():
        Context.objects.select_for_update(no_key=True).get(pk=context.pk)
        enrolment = _locked(context).get(member=member_id)
        enrolment.keeps_role = role is not None
        enrolment.save(update_fields=["keeps_role"])
        member, known = enrolment.member, enrolment.person
        if role is None or role == member.role:
            return
        if member.is_instructor:  # they may have made or seen the course's open invitations
            Invitation.objects.filter(course=member.course_id).delete()
        _update(member, known, Person.model_validate({"user_id": known.sub}), role)
        _send_scores_of(member)
        record(by, f"made_{role}", context.course, member)


def shut_out(enrolments: QuerySet[Enrolment]) -> None:
    """Staff lose the course until the platform names them again. Students keep their work."""
    with writing():
        members = Member.objects.filter(pk__in=enrolments.values("member"))
        members.exclude(role=Role.STUDENT).update(user=None)


def _locked(context: Context) -> QuerySet[Enrolment]:
    """A member is saved whole, so another launch must not give it an account meanwhile."""
    locked = context.enrolments.select_for_update(of=("member",), no_key=True)
    return locked.select_related("member")


def _update(member: Member, known: LtiUser, person: Person, role: Role) -> None:
    _bring_up_to_date(member, person, role)
    _give_account(member, known)


def _send_scores_of(member: Member) -> None:
    if member.sheets.exists():
        scores.follow.enqueue(member=member.pk)


def _listed(context: Context, person: Person, role: Role) -> Member:
    """One whom the instructor has listed under this student id, unless someone is them already."""
    if role == Role.STUDENT and person.student_id:
        free = rosters.students_of(context.course).select_for_update(no_key=True).filter(user=None)
        free = free.exclude(pk__in=context.enrolments.values("member"))
        if member := free.filter(key=rosters.key_of(person.student_id)).first():
            return member
    return Member(course=context.course, role=role)


def _bring_up_to_date(member: Member, person: Person, role: Role) -> None:
    if role == Role.STUDENT and (member.key is None or is_a_variable(member.student_id)):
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
