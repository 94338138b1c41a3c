"""Signing in through an OpenID Connect provider or GitHub. Both are off until they are set."""

from typing import Any
from urllib.parse import urlsplit

from django.core.exceptions import ImproperlyConfigured

from aloka.accounts.sign_in.addresses import DISCOVERY_PATH, is_protected
from aloka.common_settings import environment
from aloka.settings.accounts import ALOKA_SIGNUP
from aloka.settings.security import ALOKA_URL

_LONGEST_ADDRESS = 200  # What django-allauth's table holds.
_LONGEST_NAME = 40


def _together(*needed: str, optional: tuple[str, ...]) -> list[str]:
    """The values of `needed`, or none if the provider is off."""
    given = [name for name in (*needed, *optional) if environment.text(name)]
    if not given:
        return []
    if missing := [name for name in needed if name not in given]:
        raise ImproperlyConfigured(f"{given[0]} needs {' and '.join(missing)} too.")
    if not ALOKA_URL:
        raise ImproperlyConfigured(
            f"{given[0]} needs ALOKA_URL, the address that the provider sends people back to."
        )
    return [environment.text(name) for name in needed]


def _address(name: str, example: str) -> str:
    typed = environment.text(name, example).rstrip("/").removesuffix(DISCOVERY_PATH).rstrip("/")
    if not is_protected(typed) or set(typed) & set("@?#") or len(typed) > _LONGEST_ADDRESS:
        raise ImproperlyConfigured(
            f"{name} must look like {example}, in at most {_LONGEST_ADDRESS} characters. "
            "Only an address on this machine may start with http://."
        )
    parts = urlsplit(typed)
    return parts._replace(netloc=parts.netloc.lower()).geturl()


def _provider(address: str, name: str, client: list[str], **more: Any) -> dict[str, Any]:
    # People are known by the address too: another provider may give the same ids to others.
    app = {"provider_id": address, "name": name, "client_id": client[0], "secret": client[1]}
    return {"APP": {**app, "settings": {"oauth_pkce_enabled": True, **more}}}


SOCIALACCOUNT_PROVIDERS: dict[str, dict[str, Any]] = {}

if _values := _together(
    "ALOKA_OIDC_URL",
    "ALOKA_OIDC_CLIENT_ID",
    "ALOKA_OIDC_CLIENT_SECRET",
    optional=("ALOKA_OIDC_NAME", "ALOKA_OIDC_SIGNUP", "ALOKA_OIDC_CLIENT_AUTH"),
):
    _url = _address("ALOKA_OIDC_URL", "https://login.example.edu/realms/students")
    if len(environment.text("ALOKA_OIDC_NAME")) > _LONGEST_NAME:
        raise ImproperlyConfigured(f"ALOKA_OIDC_NAME may have at most {_LONGEST_NAME} characters.")
    _policies = dict.fromkeys([ALOKA_SIGNUP, "open", "invitation", "closed"])
    _method = environment.choice("ALOKA_OIDC_CLIENT_AUTH", "auto", "basic", "post")
    SOCIALACCOUNT_PROVIDERS["oidc"] = _provider(
        _url,
        environment.text("ALOKA_OIDC_NAME") or str(urlsplit(_url).hostname),
        _values[1:],
        scope=["openid", "profile"],
        signup=environment.choice("ALOKA_OIDC_SIGNUP", *_policies),
        token_auth_method=None if _method == "auto" else f"client_secret_{_method}",
    )

if _values := _together(
    "ALOKA_GITHUB_CLIENT_ID", "ALOKA_GITHUB_CLIENT_SECRET", optional=("ALOKA_GITHUB_URL",)
):
    _url = _address("ALOKA_GITHUB_URL", "https://github.com")
    SOCIALACCOUNT_PROVIDERS["github"] = _provider(_url, "GitHub", _values)

SOCIALACCOUNT_ADAPTER = "aloka.accounts.sign_in.allauth_adapter.SignInAdapter"
SOCIALACCOUNT_FORMS = {"signup": "aloka.accounts.forms.ChooseNameForm"}
SOCIALACCOUNT_QUERY_EMAIL = False
SOCIALACCOUNT_STORE_TOKENS = False
SOCIALACCOUNT_REQUESTS_TIMEOUT = 5
