"""Finds a bot or a version on the site, by the name that a person types."""

import re
from typing import Any

from aloka.cli.author.api_client import Login
from aloka.cli.errors import CommandError
from aloka.cli.terminal import printable
from aloka_engines.spelling import find_choice, tidy
from aloka_tournaments.arena.bot_arguments import HOUSE_NAMES, HOUSE_PREFIX

NAME_HELP = "One of your bots, OWNER/NAME or house:level-3. NAME@3 is its version 3."

Found = dict[str, Any]
"""A bot or a version, as the API gives it."""

_LONGEST = 300
_WHICH = "([0-9]{1,9}|latest|active)"
_NUMBERED = re.compile(rf"(.+?)(?: ?@ ?v?| v){_WHICH}", re.IGNORECASE)


class NoSuchBotError(CommandError):
    """The site knows no such name."""


def find_bots(account: Login, text: str, ruleset: str | None = None) -> tuple[list[Found], str]:
    """One owner's bots of that name, one for each ruleset, and what was typed after `@`."""
    text = " ".join(text.split())
    if not text or len(text) > _LONGEST:
        raise CommandError(f"A bot's name must have 1 to {_LONGEST} characters. {NAME_HELP}")
    me = account.call("GET", "me", expect="name")["name"]
    # A name may itself hold a slash or end like a version, so the whole text is tried first.
    readings = [(text, "")]
    if numbered := _NUMBERED.fullmatch(text):
        readings.append((numbered[1], numbered[2].lower()))
    for name, which in readings:
        owner, _slash, rest = name.partition("/")
        bots = _listed(account, name, me, ruleset, shared=True)
        if not bots and owner.strip() and rest.strip():
            bots = _listed(account, rest.strip(), owner.strip(), ruleset)
        if bots:
            return _of_one_owner(bots, name), which
    for name, which in readings:
        if bots := _listed(account, _exact_house_name(name), None, ruleset):
            return _of_one_owner(bots, name), which
    plays = f" that plays {ruleset}" if ruleset else ""
    raise NoSuchBotError(printable(f"{account.url} has no bot “{text}”{plays}. {NAME_HELP}"))


def find_version(
    account: Login, text: str, ruleset: str | None = None, *, newest: bool = False
) -> Found:
    """With no number, the active version, or the `newest` that has not failed. An id works too."""
    try:
        bots, which = find_bots(account, text, ruleset)
    except NoSuchBotError:
        if not re.fullmatch(r"[0-9]{1,18}", text.strip()):
            raise
        return account.call("GET", f"versions/{int(text)}", expect="id")
    return version_of(account, only_bot(bots), which or ("latest" if newest else "active"))


def own_bots(account: Login, ruleset: str | None = None) -> list[Found]:
    return _listed(
        account, "", account.call("GET", "me", expect="name")["name"], ruleset, shared=True
    )


def read_version(text: str) -> str:
    """What `version_of` takes, from a version that is typed apart from its bot."""
    if not (found := re.fullmatch(rf"@?v? ?{_WHICH}", tidy(text).lower())):
        message = f"“{text[:60]}” is not a version. Give its number, latest or active."
        raise CommandError(printable(message))
    return found[1]


def only_bot(bots: list[Found]) -> Found:
    if len(bots) > 1:
        rulesets = ", ".join(bot["ruleset"] for bot in bots)
        message = f"There is a {bots[0]['name']} for each of {rulesets}. Choose with --ruleset."
        raise CommandError(printable(message))
    return bots[0]


def version_of(account: Login, bot: Found, which: str) -> Found:
    """`which` is a number, `latest` or `active`."""
    name = bot["name"]
    if which == "active":
        if bot["active_version"] is None:
            raise CommandError(printable(f"{name} has no active version. Try {name}@latest."))
        return account.call("GET", f"versions/{bot['active_version']}", expect="id")
    wanted = {} if which == "latest" else {"number": int(which)}
    page = account.call("GET", f"bots/{bot['id']}/versions", expect="items", params=wanted)
    if not page["items"]:
        lacks = f"version {which}" if wanted else "version that works"
        raise CommandError(printable(f"{name} has no {lacks}."))
    version = dict(page["items"][0])
    if not wanted and version["status"] == "failed":
        message = f"The newest version of {name} failed. Name another one, as in {name}@active."
        raise CommandError(printable(message))
    return version


def _exact_house_name(name: str) -> str:
    return find_choice(name, [HOUSE_PREFIX + each for each in HOUSE_NAMES]) or name


def _listed(
    account: Login, name: str, owner: str | None, ruleset: str | None, *, shared: bool = False
) -> list[Found]:
    """`shared` adds the bots of one's teams."""
    # An argument that is not UTF-8 cannot be sent, and is nobody's name.
    wanted = {"name": name, "owner": owner, "ruleset": ruleset, "shared": "true" if shared else ""}
    params = {key: text.encode(errors="replace") for key, text in wanted.items() if text}
    bots: list[Found] = []
    while True:
        page = account.call("GET", "bots", expect="items", params=params | {"offset": len(bots)})
        bots += page["items"]
        if not page["items"] or len(bots) >= page["count"]:
            return bots


def _of_one_owner(bots: list[Found], typed: str) -> list[Found]:
    names = sorted({"/".join(filter(None, (bot["owner"], bot["name"]))) for bot in bots})
    if len(names) == 1:
        return bots
    # One with no owner can be named in no other way.
    if ownerless := [bot for bot in bots if not bot["owner"] and bot["name"] == typed]:
        return ownerless
    raise CommandError(printable(f"“{typed}” could be {' or '.join(names[:5])}. Give one of them."))
