"""A site as an author's commands see it, and the login that is kept between them."""

import json
import os
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self
from urllib.parse import urljoin, urlsplit

import platformdirs
import requests

from aloka.cli.errors import CommandError
from aloka.cli.terminal import printable

_TIMEOUT_SECONDS = (10, 120)
_API = "/api/v1/"


class SiteUnavailableError(CommandError):
    """The site gave no answer, or failed. Asking again may work."""


def site_address(text: str) -> str:
    """The root of a site, from an address as people type or paste it."""
    text = text.strip()
    try:
        parts = urlsplit(text if "://" in text else f"//{text}")
        host, port = parts.hostname, parts.port
    except ValueError:
        host = None
    if not host or parts.scheme not in ("", "http", "https") or parts.username or " " in text:
        raise CommandError(
            f"{text!r} is not the address of a site. It looks like https://arena.example.org "
            "or http://127.0.0.1:8000."
        )
    # `aloka serve` speaks plain HTTP on a port of its own; a bare name is a site behind a proxy.
    scheme = parts.scheme or ("http" if port not in (None, 443) else "https")
    return f"{scheme}://{parts.netloc}"


@dataclass(frozen=True)
class Login:
    url: str
    token: str

    @classmethod
    def load(cls) -> Self:
        try:
            stored = json.loads(_login_file().read_bytes())
            return cls(str(stored["url"]), str(stored["token"]))
        except FileNotFoundError:
            raise CommandError("You are not logged in. Run `aloka login URL` first.") from None
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise CommandError(
                f"Cannot read the login in {_login_file()}. Run `aloka login URL` again."
            ) from error

    def save(self) -> Path:
        path = _login_file()
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            # mkstemp makes a file that only its owner can read.
            descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=".login-")
            with os.fdopen(descriptor, "w", encoding="utf-8") as file:
                json.dump(asdict(self), file)
            Path(draft).replace(path)
        except OSError as error:
            raise CommandError(f"Cannot keep the login in {path}: {error.strerror}.") from error
        return path

    def call(self, method: str, route: str, *, expect: str, **arguments: Any) -> dict[str, Any]:
        """The API's answer, an object with the key `expect`. Anything else is a `CommandError`."""
        try:
            response = requests.request(
                method,
                self.url + _API + route,
                # As `auth` and not as a header, which an entry in ~/.netrc would replace.
                auth=self._authorise,
                timeout=_TIMEOUT_SECONDS,
                allow_redirects=False,
                **arguments,
            )
        except requests.exceptions.SSLError as error:
            raise CommandError(
                f"Cannot make a secure connection to {self.url}. Either its certificate is not "
                "trusted here, or its address starts with http://."
            ) from error
        except requests.RequestException as error:
            raise SiteUnavailableError(
                f"Cannot reach {self.url}. Check the address, and that the site is running."
            ) from error
        try:
            answer = response.json()
        except ValueError:
            answer = None
        if not isinstance(answer, dict):
            answer = {}
        if response.ok and expect in answer:
            return dict(answer)
        raise self._refusal(response, answer.get("detail"))

    def check_is_recent(self, purpose: str) -> None:
        """Release 1.0.0 ignores a field that it does not know, and so would do the wrong thing.

        It is told by this very habit: a later site refuses an outcome that has no bot.
        """
        try:
            self.call("GET", "games", expect="items", params={"outcome": "lost", "limit": 0})
        except SiteUnavailableError:
            raise
        except CommandError:
            return
        raise CommandError(f"{self.url} runs an older Aloka, which cannot {purpose}.")

    def _authorise(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        request.headers["Authorization"] = f"Bearer {self.token}"
        return request

    def _refusal(self, response: requests.Response, detail: object) -> CommandError:
        status = response.status_code
        if status == 401:
            return CommandError(
                f"{self.url} does not accept this token. Make one at {self.url}/account/tokens/ "
                f"and run `aloka login {self.url}`."
            )
        if status >= 500:
            return SiteUnavailableError(f"{self.url} failed with error {status}. Try again later.")
        if detail:
            return CommandError(printable(str(detail)))
        if status == 413:
            return CommandError(f"The upload is larger than {self.url} accepts.")
        if response.is_redirect and _API in (location := response.headers["Location"]):
            moved = printable(urljoin(self.url, location).partition(_API)[0])
            return CommandError(f"The site has moved. Run `aloka login {moved}`.")
        return CommandError(f"{self.url} does not answer like an Aloka site (HTTP {status}).")


def _login_file() -> Path:
    return platformdirs.user_config_path("aloka", appauthor=False) / "login.json"
