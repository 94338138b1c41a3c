"""Who may sign up and log in, how often, and how a lost password is replaced."""

from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured

from aloka.common_settings import environment
from aloka.settings.security import ALOKA_URL

ALOKA_PRIVATE = environment.switch("ALOKA_PRIVATE", default=False)
# A private site that anyone may join would hide nothing.
_ways_in = ("invitation", "open") if ALOKA_PRIVATE else ("open", "invitation")
ALOKA_SIGNUP = environment.choice("ALOKA_SIGNUP", *_ways_in, "closed")
# The site speaks only HTTP, so an https address means that a proxy stands before it.
ALOKA_PROXIES = environment.number("ALOKA_PROXIES", int(ALOKA_URL.startswith("https:")), least=0)

_MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}


def _mail_settings(url: str) -> dict[str, Any]:
    malformed = ImproperlyConfigured(
        "ALOKA_EMAIL_URL must look like smtp+tls://USER:PASSWORD@HOST:587, or start with smtp:// "
        "or smtp+ssl://. Write @, / and # in the user or password as %40, %2F and %23."
    )
    if not ALOKA_URL:
        raise ImproperlyConfigured(
            "ALOKA_EMAIL_URL needs ALOKA_URL, the address that links in e-mails lead to."
        )
    try:
        address = urlsplit(url)
        if address.scheme not in _MAIL_PORTS or not address.hostname:
            raise malformed
        port = address.port or _MAIL_PORTS[address.scheme]
    except ValueError:
        raise malformed from None  # Its own text may quote the password.
    sender = environment.text("ALOKA_EMAIL_FROM", f"aloka@{urlsplit(ALOKA_URL).hostname}")
    return {
        **environ.Env.email_url_config(url),
        "EMAIL_PORT": port,
        "EMAIL_TIMEOUT": 10,
        "DEFAULT_FROM_EMAIL": sender,
    }


_mail_url = environment.text("ALOKA_EMAIL_URL")
ALOKA_SENDS_MAIL = bool(_mail_url)
if _mail_url:
    globals().update(_mail_settings(_mail_url))

AUTH_USER_MODEL = "accounts.User"
# The first checks passwords. Sessions that began under release 1.0.0 name the second.
AUTHENTICATION_BACKENDS = [
    "aloka.accounts.login_backend.LoginBackend",
    "allauth.account.auth_backends.AuthenticationBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
# The first stores new passwords. The second checks those that release 1.0.0 stored.
PASSWORD_HASHERS = [
    "aloka.accounts.password_hashing.PasswordHasher",
    "django.contrib.auth.hashers.PBKDF2PasswordHasher",
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"

ALOKA_MAX_TOKENS = environment.limit("tokens", 50)

ACCOUNT_ADAPTER = "aloka.accounts.allauth_adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "signup": "aloka.accounts.forms.SignupForm",
    "login": "aloka.accounts.forms.LoginForm",
    "change_password": "aloka.accounts.forms.ChangePasswordForm",
    "set_password": "aloka.accounts.forms.SetPasswordForm",
    "reset_password_from_key": "aloka.accounts.forms.ResetPasswordKeyForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
ACCOUNT_USERNAME_BLACKLIST = ["admin", "aloka", "house", "organiser", "organizer"]
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True

# Addresses are not verified, so nobody may claim one, or learn who has it.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_UNIQUE_EMAIL = False
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Aloka] "

# A whole class shares one address, so the tight limit is the one on each account. An address is
# limited in the accounts that it makes and the passwords that it guesses, and loosely in its tries.
_accounts = environment.limit("signups_per_hour", 200)
_guesses = environment.limit("logins_per_address", 300)
_TRIES_FOR_EACH = 5
ACCOUNT_RATE_LIMITS = {
    "signup": f"{_TRIES_FOR_EACH * _accounts}/h/ip",
    "account_made": f"{_accounts}/h/ip",
    "login": f"{_TRIES_FOR_EACH * _guesses}/5m/ip",
    "login_failed": f"{environment.limit('wrong_passwords', 10)}/5m/key",
    "login_failed_at_address": f"{_guesses}/5m/ip",
    "reset_password": f"{_guesses}/5m/ip,5/h/key",
    "reset_password_from_key": f"{_guesses}/5m/ip",
}
