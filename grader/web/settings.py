"""Django's settings."""

from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url

from grader.formats import LANGUAGES as _CODES
from grader.web import environment


def sqlite_at(path: Path) -> dict[str, Any]:
    """A commit is on the disk when it returns, and what is erased is overwritten."""
    pragmas = "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA secure_delete=ON"
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": path,
        "CONN_MAX_AGE": None,
        "OPTIONS": {"init_command": pragmas, "transaction_mode": "IMMEDIATE", "timeout": 60},
    }


PUBLIC_URL = environment.public_url()
IS_SECURE = PUBLIC_URL.startswith("https:")

DEBUG = False
SECRET_KEY = ""  # the database has it, so that every machine has the same
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *filter(None, [urlsplit(PUBLIC_URL).hostname])]
ROOT_URLCONF = "grader.web.urls"
DATABASES = {
    "default": dj_database_url.parse(_url, conn_max_age=600, conn_health_checks=True)
    if (_url := environment.database_url())
    else sqlite_at(environment.data_folder() / environment.DATABASE_FILE)
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django_tasks_db",
    "lti_tool",
    "grader.web",
    "grader.web.lti",
]
MIDDLEWARE = [
    "grader.web.middleware.guard",
    "grader.web.lti.framing.frameable",
    "django.middleware.security.SecurityMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "grader.web.middleware.SignInRequired",
    "django.contrib.messages.middleware.MessageMiddleware",
    "grader.web.middleware.Refusals",
]
TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend"}}

AUTH_USER_MODEL = "web.User"
LOGIN_URL = "sign-in"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator", "OPTIONS": options}
    for name, options in (("MinimumLength", {"min_length": 10}), ("CommonPassword", {}))
]
CSRF_FAILURE_VIEW = "grader.web.views.errors.forged"
CSRF_TRUSTED_ORIGINS = list(filter(None, [PUBLIC_URL]))
CSRF_COOKIE_HTTPONLY = True
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = IS_SECURE
# A frame in an LMS gets no other cookies, and browsers allow "None" only with https.
SESSION_COOKIE_SAMESITE = "None" if IS_SECURE else "Lax"
CSRF_COOKIE_SAMESITE = LANGUAGE_COOKIE_SAMESITE = SESSION_COOKIE_SAMESITE
SECURE_HSTS_SECONDS = 30 * 24 * 3600 * IS_SECURE
DATA_UPLOAD_MAX_MEMORY_SIZE = 2_000_000
DATA_UPLOAD_MAX_NUMBER_FIELDS = 25_000
DATA_UPLOAD_MAX_NUMBER_FILES = 20

LANGUAGE_CODE = "en"
LANGUAGES = list(zip(_CODES, ("English", "Polski", "Русский"), strict=True))
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": "grader.web.logs.JsonLines"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "json"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "grader": {"level": environment.log_level()},
        # These name the path, which may hold a link's secret. The guard logs each request.
        "django": {"handlers": [], "level": "CRITICAL"},
        "django_tasks_db": {"level": "ERROR"},
        "waitress": {"level": "ERROR"},
    },
}
