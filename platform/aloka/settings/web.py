"""The applications, pages, languages and static files."""

from pathlib import Path

from aloka.common_settings import environment
from aloka.settings.limits import ALOKA_MAX_ENTRANTS

_PACKAGE = Path(__file__).resolve().parents[1]

INSTALLED_APPS = [
    "aloka.apps.AlokaConfig",
    "aloka.accounts",
    "aloka_tournaments",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",  # Also with no provider, so that all sites have the same tables.
    "csp",
    "django_htmx",
    "ninja",  # Serves the OpenAPI page's files from this site.
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "aloka.operations.health.let_probes_use_any_host",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "aloka.pages.common.attachments.GZipAllButFiles",
    "csp.middleware.CSPMiddleware",
    "aloka.api.other_origins.PublicReadsMiddleware",
    "aloka.pages.sharing.framing.hide_cookies",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "aloka.request_size_limit.refuse_huge_bodies",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "aloka.visited_tournaments.keep_join_codes",
    "aloka.accounts.private_site.PrivateSiteMiddleware",
    "aloka.api.errors.explain_wrong_methods",
]

ROOT_URLCONF = "aloka.urls"
WSGI_APPLICATION = "aloka.wsgi.application"
ALOKA_IDLE_SECONDS = environment.number("ALOKA_IDLE_SECONDS", 60)
ALOKA_MAX_INCOMING_MB = environment.limit("incoming_mb", 4096)

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
# The form of a new tournament has a field for each entrant.
DATA_UPLOAD_MAX_NUMBER_FIELDS = ALOKA_MAX_ENTRANTS + 1000

FORM_RENDERER = "aloka.pages.common.form_renderer.FormRenderer"

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fr", "Français")]
LOCALE_PATHS = [_PACKAGE / "locale"]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
# Served from the installed packages, so that no step has to collect them.
WHITENOISE_USE_FINDERS = True
