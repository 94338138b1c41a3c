"""What follows from a hidden name: it cannot come back, and its owner can choose another."""

import re
from collections.abc import Iterable

from django.contrib.auth import get_user_model
from django.db import transaction
from django.db.models import Q, QuerySet, Value
from django.db.models.functions import Concat, Substr
from django.utils.translation import gettext as _

from aloka_engines.spelling import fold_name
from aloka_tournaments.clubs import sharing
from aloka_tournaments.events.revisions import raise_revisions
from aloka_tournaments.models import Bot, Entry, HiddenText, HumanGame, LogLine, Tournament
from aloka_tournaments.refusals import RefusedError

Part = HiddenText.Part

_SHORTEST_WITHIN_A_WORD = 4


def raise_revisions_naming(bots: Iterable[Bot]) -> None:
    """In their entries or their log. This locks them, so that none ends with an old name."""
    showing = Entry.objects.filter(bot__in=bots).values_list("tournament", flat=True)
    logging = Tournament.objects.filter(log__bot__in=bots).values_list("pk", flat=True)
    raise_revisions([*showing, *logging])


@transaction.atomic
def swap_bot_name(bot: Bot, old: str, new: str) -> None:
    """Wherever the bot goes by `old`."""
    raise_revisions_naming([bot])
    bot.entries.filter(bot_name=old).update(bot_name=new)
    Bot.objects.filter(pk=bot.pk, name=old).update(name=new)
    forfeits = HumanGame.objects.filter(version__bot=bot, detail__startswith=f"{old} ")
    forfeits.update(detail=Concat(Value(new), Substr("detail", len(old) + 1)))


@transaction.atomic
def swap_author_name(user_id: int, old: str, new: str) -> None:
    # The account is locked before tournaments.
    get_user_model().objects.filter(pk=user_id, username=old).update(username=new)
    raise_revisions_naming(Bot.objects.filter(owner=user_id))
    Entry.objects.filter(bot__owner=user_id, owner_name=old).update(owner_name=new)


def check_new_name(bot: Bot, name: str) -> None:
    hidden = HiddenText.objects.filter(part=Part.NAME, bot__in=sharing.team_bots(bot))
    originals = map(fold_name, hidden.values_list("original", flat=True))
    if name != bot.name and fold_name(name) in originals:
        raise RefusedError(_("An organiser has hidden this name. Choose another."), "name")


def replace_stand_in(bot: Bot, old: str) -> None:
    """After a renaming: past tournaments that show a stand-in take the new name."""
    if bot.hidden_texts.filter(part=Part.NAME, stand_in=old).exists():
        swap_bot_name(bot, old, bot.name)


def current_name(owner_id: int | None, ruleset: str, name: str) -> str:
    """An upload under a hidden name is a version of that bot, so its author's scripts go on."""
    if owner_id is None:
        return name
    own = sharing.bots_of(owner_id).filter(ruleset=ruleset)
    for hidden in HiddenText.objects.filter(part=Part.NAME, bot__in=own).select_related("bot"):
        if hidden.bot and fold_name(hidden.original) == fold_name(name):
            return name if own.filter(name=name).exists() else hidden.bot.name
    return name


def bots_in(tournament: Tournament) -> QuerySet[Bot]:
    """With those that have left it, and are in its log."""
    return Bot.objects.filter(
        Q(pk__in=tournament.entries.values("bot")) | Q(pk__in=tournament.log.values("bot"))
    )


def erase_from_logs(user_id: int) -> None:
    """Before an account is deleted, and with it the record of which names to leave out."""
    if names := list(HiddenText.objects.filter(author=user_id).values_list("original", flat=True)):
        shown_in = Q(tournament__entries__bot__owner=user_id) | Q(
            tournament__log__bot__owner=user_id
        )
        for line in LogLine.objects.filter(shown_in).exclude(reason="").distinct():
            line.reason = without_names(line.reason, names)
            line.save(update_fields=["reason"])


def without_names(text: str, names: Iterable[str]) -> str:
    """For a reason that quotes a hidden name."""
    for name in sorted(names, key=len, reverse=True):
        pattern = re.escape(name)
        if len(name) < _SHORTEST_WITHIN_A_WORD:
            pattern = rf"(?<!\w){pattern}(?!\w)"
        text = re.sub(pattern, "…", text, flags=re.IGNORECASE)
    return text
