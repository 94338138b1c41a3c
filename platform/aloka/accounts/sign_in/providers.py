"""django-allauth's two providers, which here learn only who a person is: an id and a name.

This module is slow to import, so nothing imports it before somebody signs in.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import requests
from allauth.socialaccount import app_settings
from allauth.socialaccount.providers.base import ProviderException
from allauth.socialaccount.providers.github.provider import GitHubProvider
from allauth.socialaccount.providers.github.views import GitHubOAuth2Adapter
from allauth.socialaccount.providers.openid_connect.provider import OpenIDConnectProvider
from allauth.socialaccount.providers.openid_connect.views import OpenIDConnectOAuth2Adapter
from django.core.cache import cache
from django.http import HttpRequest

from aloka.accounts.sign_in.addresses import DISCOVERY_PATH, is_protected
from aloka.accounts.sign_in.offered import offers
from aloka_tournaments.stored_text import storable

_ENDPOINTS = ("authorization_endpoint", "token_endpoint", "userinfo_endpoint", "jwks_uri")
_DISCOVERY_SECONDS = 600
_PAUSE_SECONDS = 20
_LONGEST_NAME = 150


class NoAnswerError(ProviderException):  # type: ignore[misc]
    pass


def discover(address: str) -> dict[str, Any]:
    """What an OpenID Connect provider says of itself."""
    with _explained():
        answer = requests.get(address + DISCOVERY_PATH, timeout=app_settings.REQUESTS_TIMEOUT)
        answer.raise_for_status()
        found: dict[str, Any] = answer.json()
        # The ID token is trusted because of the connection that it comes by.
        if unfit := [name for name in _ENDPOINTS if not is_protected(found.get(name))]:
            raise ProviderException(f"it gives no https address for {', '.join(unfit)}")
        methods = found.get("token_endpoint_auth_methods_supported") or ["client_secret_basic"]
        return {
            **{name: found[name] for name in (*_ENDPOINTS, "issuer")},
            "token_endpoint_auth_methods_supported": list(methods),
        }


@contextmanager
def _explained() -> Iterator[None]:
    """allauth takes the shape of an answer on trust."""
    try:
        yield
    except (requests.Timeout, requests.ConnectionError) as error:
        raise NoAnswerError(f"it does not answer ({type(error).__name__})") from error
    except requests.HTTPError as error:
        raise ProviderException(f"it answers with {error}") from error
    except (OSError, ValueError, LookupError, TypeError, AttributeError, OverflowError) as error:
        raise ProviderException(f"its answer makes no sense ({type(error).__name__})") from error


class _Conversation:
    """What the two providers' OAuth adapters share."""

    slug: str

    def __init__(self, provider: Any) -> None:
        self.provider, self.request = provider, provider.request
        self.address: str = offers()[self.slug].address
        self.did_fetch_access_token = False

    def get_provider(self) -> Any:
        return self.provider

    def get_callback_url(self, request: HttpRequest, app: Any) -> str:
        return offers()[self.slug].callback_url

    def get_access_token_data(self, *args: Any, **kwargs: Any) -> Any:
        with self._asking():
            return super().get_access_token_data(*args, **kwargs)  # type: ignore[misc]

    def parse_token(self, data: Any) -> Any:
        with _explained():
            return super().parse_token(data)  # type: ignore[misc]

    def complete_login(self, *args: Any, **kwargs: Any) -> Any:
        with self._asking():
            return super().complete_login(*args, **kwargs)  # type: ignore[misc]

    @contextmanager
    def _asking(self) -> Iterator[None]:
        """A silent provider is left alone for a while, or a class would hold all web threads."""
        key = f"provider-silent:{self.address}"
        if cache.get(key):
            raise NoAnswerError("it did not answer a moment ago")
        try:
            with _explained():
                yield
        except NoAnswerError:
            cache.add(key, True, _PAUSE_SECONDS)
            raise


class _OidcConversation(_Conversation, OpenIDConnectOAuth2Adapter):  # type: ignore[misc]
    slug = "oidc"

    @property
    def openid_config(self) -> Any:
        with self._asking():
            key = f"provider-endpoints:{self.address}"
            return cache.get_or_set(key, lambda: discover(self.address), _DISCOVERY_SECONDS)


class _GitHubConversation(_Conversation, GitHubOAuth2Adapter):  # type: ignore[misc]
    slug = "github"

    def __init__(self, provider: Any) -> None:
        super().__init__(provider)
        # allauth's own GITHUB_URL takes any address for that of GitHub Enterprise Server.
        is_public = self.address == "https://github.com"
        api = "https://api.github.com" if is_public else f"{self.address}/api/v3"
        self.authorize_url = f"{self.address}/login/oauth/authorize"
        self.access_token_url = f"{self.address}/login/oauth/access_token"
        self.profile_url = f"{api}/user"


class _Discreet:
    """Takes no e-mail address, so that none can ever lead to an account."""

    conversation: type[_Conversation]

    def name_in(self, data: Any) -> object:
        raise NotImplementedError

    def get_oauth2_adapter(self, request: HttpRequest) -> _Conversation:
        return self.conversation(self)

    def extract_common_fields(self, data: Any) -> dict[str, str]:
        name = self.name_in(data)
        return {"username": storable(name[:_LONGEST_NAME]) if isinstance(name, str) else ""}

    def extract_extra_data(self, data: Any) -> dict[str, str]:
        return self.extract_common_fields(data)

    def extract_email_addresses(self, data: Any) -> list[Any]:
        return []


class Oidc(_Discreet, OpenIDConnectProvider):  # type: ignore[misc]
    id = "oidc"
    conversation = _OidcConversation

    def name_in(self, data: Any) -> object:
        return {**data["id_token"], **data["userinfo"]}.get("preferred_username")

    def extract_uid(self, data: Any) -> str:
        uid = data["id_token"]["sub"]
        if uid != data["userinfo"]["sub"]:
            raise ProviderException("its ID token and its user info name different people")
        if not isinstance(uid, str) or not uid.isprintable():
            raise ProviderException("its ID token names nobody")
        if len(uid) > app_settings.UID_MAX_LENGTH:
            raise ProviderException(f"its id has over {app_settings.UID_MAX_LENGTH} characters")
        return uid


class GitHub(_Discreet, GitHubProvider):  # type: ignore[misc]
    conversation = _GitHubConversation

    def name_in(self, data: Any) -> object:
        return data.get("login")

    def extract_uid(self, data: Any) -> str:
        if type(data["id"]) is not int or data["id"].bit_length() > 64:
            raise ProviderException("its answer names nobody")
        return str(data["id"])


PROVIDERS = {provider.id: provider for provider in (Oidc, GitHub)}
