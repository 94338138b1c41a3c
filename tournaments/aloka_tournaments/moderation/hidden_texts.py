"""Hiding an entrant's offensive text on the whole site, and showing it again.

The stored value is replaced and the original is kept aside, so no page has to filter it. Only what
a bot says in games, which can be millions, stays in place: `Bot.is_muted` keeps it out of records.
"""

from collections.abc import Callable, Collection

from django.contrib.auth import get_user_model
from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from aloka_tournaments.events import log
from aloka_tournaments.models import Bot, Entry, HiddenText, Tournament
from aloka_tournaments.moderation import hidden_names
from aloka_tournaments.refusals import RefusedError

Part = HiddenText.Part


def texts_in(tournament: Tournament) -> QuerySet[HiddenText]:
    """Those of its entrants and their authors, wherever they were hidden."""
    bots = hidden_names.bots_in(tournament)
    return HiddenText.objects.filter(Q(bot__in=bots) | Q(author__in=bots.values("owner")))


def parts_shown(entry: Entry) -> list[Part]:
    """Those that can be hidden now."""
    bot = entry.bot
    stand_ins = set(texts_in(entry.tournament).values_list("part", "stand_in"))
    shown = {
        Part.NAME: (Part.NAME, entry.name) not in stand_ins,
        Part.AUTHOR: bot.owner_id and (Part.AUTHOR, entry.owner) not in stand_ins,
        Part.DESCRIPTION: bot.description or bot.versions.exclude(note="").exists(),
        Part.COMMENTS: not bot.is_muted,
    }
    return [] if bot.is_house else [part for part in Part if shown[part]]


@transaction.atomic
def hide(entry: Entry, parts: Collection[str], by: int | None, reason: str) -> None:
    """The names are those that this tournament shows. A part that is hidden already stays so."""
    if entry.bot.is_house:
        raise RefusedError(_("Nothing of a house bot can be hidden."))
    _begin_change(entry.bot)
    entry = Entry.objects.select_related("tournament", "bot__owner").get(pk=entry.pk)
    names = {Part.NAME: entry.name, Part.AUTHOR: entry.owner}
    quoted = [name for part, name in names.items() if part in parts and name]
    reason = hidden_names.without_names(log.clean_reason(reason), quoted)
    for part in parts_shown(entry):
        if part in parts:
            text = HiddenText.objects.create(part=part, tournament=entry.tournament)
            _put_aside(text, entry)
            text.save()
            log.record(
                entry.tournament, log.Act.HIDE, by, bot=entry.bot_id, part=part, reason=reason
            )


@transaction.atomic
def show(text: HiddenText, tournament: Tournament, by: int | None, reason: str = "") -> None:
    """`text` is one of `texts_in(tournament)`. What the owner has written since stays."""
    bot = text.bot or hidden_names.bots_in(tournament).filter(owner=text.author_id).earliest("pk")
    _begin_change(bot)
    if not HiddenText.objects.filter(pk=text.pk).delete()[0]:
        return
    try:
        with transaction.atomic():
            _put_back(text, bot)
    except IntegrityError:
        raise RefusedError(_("Another has taken that name meanwhile.")) from None
    log.record(tournament, log.Act.SHOW, by, bot=bot.pk, part=text.part, reason=reason)


def _begin_change(bot: Bot) -> None:
    list(get_user_model().objects.filter(pk=bot.owner_id or 0).select_for_update(no_key=True))
    owners_bots = Bot.objects.filter(owner=bot.owner_id) if bot.owner_id else [bot]
    hidden_names.raise_revisions_naming(owners_bots)


def _put_aside(text: HiddenText, entry: Entry) -> None:
    bot, row = entry.bot, Bot.objects.filter(pk=entry.bot_id)
    if text.part == Part.AUTHOR:
        assert bot.owner_id
        users = get_user_model().objects
        text.author_id, text.original = bot.owner_id, entry.owner
        text.stand_in = _free(f"user-{text.pk}", lambda name: users.filter(username__iexact=name))
        hidden_names.swap_author_name(bot.owner_id, text.original, text.stand_in)
        return
    text.bot = bot
    if text.part == Part.NAME:
        text.original = entry.name
        text.stand_in = _free(f"bot-{text.pk}", lambda name: Bot.objects.filter(name=name))
        hidden_names.swap_bot_name(bot, text.original, text.stand_in)
    elif text.part == Part.DESCRIPTION:
        noted = bot.versions.exclude(note="")
        text.original, text.notes = bot.description, dict(noted.values_list("pk", "note"))
        noted.update(note="")
        row.update(description="")
    else:
        row.update(is_muted=True)


def _put_back(text: HiddenText, bot: Bot) -> None:
    row = Bot.objects.filter(pk=bot.pk)
    if text.author_id:
        hidden_names.swap_author_name(text.author_id, text.stand_in, text.original)
    elif text.part == Part.NAME:
        hidden_names.swap_bot_name(bot, text.stand_in, text.original)
    elif text.part == Part.DESCRIPTION:
        row.filter(description="").update(description=text.original)
        for pk, note in text.notes.items():
            bot.versions.filter(pk=pk, note="").update(note=note)
    else:
        row.update(is_muted=False)


def _free(name: str, holders: Callable[[str], object]) -> str:
    candidate, number = name, 1
    while holders(candidate):
        number += 1
        candidate = f"{name}-{number}"
    return candidate
