"""Staff accounts, their invitations and tokens, and the limit on guessing passwords."""

from datetime import timedelta

from django.contrib import auth
from django.contrib.auth.hashers import make_password
from django.db.models import Q
from django.http import HttpRequest
from django.utils.timezone import now

from grader.web.models import (
    Course,
    Invitation,
    Member,
    Role,
    SignInAttempt,
    Token,
    User,
    new_secret,
)
from grader.web.storing import digest, writing

FIRST_LOGIN = "instructor"
INVITATION_LIFE = timedelta(days=7)
ATTEMPT_WINDOW = timedelta(minutes=15)
MOST_FOR_A_LOGIN, MOST_FROM_AN_ADDRESS = 8, 60


def first_instructor() -> User:
    """If need be it is made, without a password: only a one-time link can give it one."""
    made = {
        "name": "Instructor",
        "teaches": True,
        "is_admin": True,
        "password": make_password(None),
    }
    found = User.objects.filter(is_admin=True).order_by("pk").first()
    return found or User.objects.get_or_create(login=FIRST_LOGIN, defaults=made)[0]


def invite(
    user: User | None = None, course: Course | None = None, role: str = Role.INSTRUCTOR
) -> str:
    """The link's secret, which is not stored."""
    secret = new_secret()
    Invitation.objects.create(
        digest=digest(secret), user=user, course=course, role=role, expires=now() + INVITATION_LIFE
    )
    return secret


def invitation_with(secret: str) -> Invitation | None:
    return Invitation.objects.filter(digest=digest(secret), expires__gt=now()).first()


def accept(invitation: Invitation, user: User) -> bool:
    """False if someone else has just used it."""
    with writing():
        if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
            return False
        user.teaches |= invitation.course is None and invitation.user is None
        user.save()
        Invitation.objects.filter(user=user).delete()
        if invitation.course:
            own = {"role": invitation.role, "name": user.name}
            invitation.course.members.get_or_create(user=user, defaults=own)
            invitation.course.members.filter(user=user, role=Role.ASSISTANT).update(**own)
        user.memberships.exclude(role=Role.STUDENT).update(name=user.name)
    return True


def remove_from_staff(member: Member) -> bool:
    """Removes the member from the course. False if they stay, as the student that they once were.

    The course's open invitations end too, since this member may have made or seen them.
    """
    with writing():
        Invitation.objects.filter(course=member.course_id).delete()
        if member.key is not None:
            # A student's link must not open the account that they have for other courses.
            member.role, member.user = Role.STUDENT, None
            member.save(update_fields=["role", "user"])
            return False
        member.delete()
    return True


def new_token(user: User, name: str) -> str:
    secret = f"tg_{new_secret()}{new_secret()}"
    user.tokens.create(name=name, digest=digest(secret))
    return secret


def user_with_token(secret: str) -> User | None:
    found = Token.objects.select_related("user").filter(digest=digest(secret))
    return next((token.user for token in found if is_staff(token.user)), None)


def is_staff(user: User) -> bool:
    return user.teaches or user.memberships.filter(~Q(role=Role.STUDENT)).exists()


def may_try(login: str, address: str) -> bool:
    """The attempt is counted before the password is checked, so that many at once gain nothing."""
    limits = {
        digest("login", login): MOST_FOR_A_LOGIN,
        digest("from", address): MOST_FROM_AN_ADDRESS,
    }
    with writing():
        SignInAttempt.objects.filter(created__lt=now() - ATTEMPT_WINDOW).delete()
        own = [SignInAttempt.objects.create(digest=each).pk for each in limits]
    if all(SignInAttempt.objects.filter(digest=each).count() <= n for each, n in limits.items()):
        return True
    SignInAttempt.objects.filter(pk__in=own).delete()  # or else knocking would keep it shut
    return False


def forget_attempts(login: str, address: str = "") -> None:
    """After a right password. An address is forgiven only that one attempt."""
    SignInAttempt.objects.filter(digest=digest("login", login)).delete()
    if last := SignInAttempt.objects.filter(digest=digest("from", address)).last():
        last.delete()


def sign_in(request: HttpRequest, user: User) -> None:
    """Signing in anew would make the forms in their other tabs out of date."""
    if request.user.pk != user.pk:
        auth.login(request, user)


def user_for(student: Member) -> User:
    """Their link stands for them in this one course."""
    with writing():
        stored = Member.objects.select_for_update().get(pk=student.pk)
        if stored.user is None:
            name = student.name or student.student_id
            stored.user = User.objects.create(name=name, password=make_password(None))
            stored.save(update_fields=["user"])
    return stored.user


def delete_if_unused(user: User | None) -> None:
    """One without a login and without a course has no way in."""
    if user and user.login is None and not user.memberships.exists():
        user.delete()
