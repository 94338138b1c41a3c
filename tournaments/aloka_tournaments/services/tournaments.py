"""Setting a tournament up, while it is still open."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from datetime import datetime

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from aloka_engines.referee.pairs import MAX_OPENING_PLIES
from aloka_tournaments.formats import FORMATS
from aloka_tournaments.models import Entry, Tournament, Version
from aloka_tournaments.services import choices, entries, progress
from aloka_tournaments.services.errors import RefusedError
from aloka_tournaments.services.matches import new_seed
from aloka_tournaments.services.stored_text import clean_description, clean_name

# No letter that a class could misread on a blackboard.
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"


@dataclass(frozen=True)
class Terms:
    """What the organiser decides. Each is the `Tournament` field of the same name."""

    name: str
    ruleset: str = "awale"
    format: str = "round-robin"
    time_control: str = "100ms"
    games_per_match: int = 2
    opening_plies: int | None = None
    fresh: bool = False
    rounds: int | None = None
    third_place: bool = False
    description: str = ""
    admission: str = Tournament.Admission.ORGANISER
    entries_per_person: int = 1
    deadline: datetime | None = None
    starts_at_deadline: bool = True

    @classmethod
    def of(cls, tournament: Tournament) -> "Terms":
        return cls(**{field.name: getattr(tournament, field.name) for field in fields(cls)})


@transaction.atomic
def create_tournament(
    organiser_id: int | None, terms: Terms, versions: Sequence[Version] = ()
) -> Tournament:
    """An open tournament. The order of `versions` matters in a gauntlet, and between equals."""
    tournament = _store(organiser_id, terms)
    entries.add_versions(tournament, versions)
    if terms.admission == Tournament.Admission.ORGANISER:
        progress.check_field(tournament, len(versions))
    return tournament


@transaction.atomic
def edit_tournament(tournament: Tournament, terms: Terms) -> Tournament:
    tournament = entries.lock_open(tournament)
    if terms.ruleset != tournament.ruleset and tournament.entries.exists():
        raise RefusedError(_("The ruleset cannot change once bots have entered."), "ruleset")
    terms = clean_terms(terms, old_deadline=tournament.deadline)
    if terms.deadline != tournament.deadline:
        entries.thaw(tournament)
    for name, value in vars(terms).items():
        setattr(tournament, name, value)
    tournament.save()
    return tournament


@transaction.atomic
def copy_tournament(tournament: Tournament, organiser_id: int | None) -> Tournament:
    """The same event again, open, with new openings and the bots' versions of the day."""
    copy = _store(organiser_id, replace(Terms.of(tournament), deadline=None))
    kept = tournament.entries.filter(bot__is_deleted=False)
    Entry.objects.bulk_create(
        Entry(
            tournament=copy,
            bot_id=entry.bot_id,
            version_id=None if entry.follows_bot else entry.version_id,
            follows_bot=entry.follows_bot,
        )
        for entry in kept.exclude(status=Entry.Status.DISQUALIFIED).order_by("pk")
    )
    return copy


def clean_terms(terms: Terms, old_deadline: datetime | None = None) -> Terms:
    choices.check_ruleset(terms.ruleset)
    choices.check_format(terms.format)
    choices.check_games(terms.games_per_match, settings.ALOKA_MAX_MATCH_GAMES, "games_per_match")
    if terms.opening_plies is not None and not 0 <= terms.opening_plies <= MAX_OPENING_PLIES:
        message = _("An opening has 0 to %(limit)d plies.") % {"limit": MAX_OPENING_PLIES}
        raise RefusedError(message, "opening_plies")
    _check_format_options(terms)
    if terms.admission not in Tournament.Admission.values:
        known = {"choices": ", ".join(Tournament.Admission.values)}
        raise RefusedError(_("Admission must be one of %(choices)s.") % known, "admission")
    if not 1 <= terms.entries_per_person <= settings.ALOKA_MAX_ENTRANTS:
        message = _("Each person may have from 1 to %(limit)d entries.")
        raise RefusedError(message % {"limit": settings.ALOKA_MAX_ENTRANTS}, "entries_per_person")
    if terms.deadline and terms.deadline != old_deadline and terms.deadline <= timezone.now():
        raise RefusedError(_("The deadline has already passed."), "deadline")
    return replace(
        terms,
        name=clean_name(terms.name, 100),
        description=clean_description(terms.description, 2000),
        time_control=choices.clean_time_control(terms.time_control),
    )


def _check_format_options(terms: Terms) -> None:
    if terms.rounds is not None:
        if FORMATS[terms.format].pace != "by-round":
            raise RefusedError(_("Only a Swiss takes a number of rounds."), "rounds")
        if not 1 <= terms.rounds <= settings.ALOKA_MAX_ENTRANTS:
            message = _("A Swiss has from 1 round to half as many as it has entrants.")
            raise RefusedError(message, "rounds")
    if terms.third_place and terms.format != "single-elimination":
        message = _("Only single elimination has a match for third place.")
        raise RefusedError(message, "third_place")


def _store(organiser_id: int | None, terms: Terms) -> Tournament:
    return Tournament.objects.create(
        organiser_id=organiser_id,
        seed=new_seed(),
        join_code="".join(secrets.choice(_CODE_LETTERS) for _letter in range(8)),
        **vars(clean_terms(terms)),
    )
