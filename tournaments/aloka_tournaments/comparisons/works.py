"""The named versions that a report compares."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from django.db.models import QuerySet
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from aloka_engines.house import HOUSE_BOTS
from aloka_tournaments.arena.bot_arguments import HOUSE_PREFIX
from aloka_tournaments.champion.uploads import CHAMPION
from aloka_tournaments.clubs import sharing
from aloka_tournaments.clubs.assignments.counting import counted_submissions
from aloka_tournaments.events.stages.chain import earlier_stages
from aloka_tournaments.models import (
    Assignment,
    Club,
    Credit,
    Entry,
    Submission,
    Tournament,
    Version,
)

MOST_EARLIER = 1500


@dataclass(frozen=True)
class Work:
    version: Version
    name: str
    detail: str = ""
    url: str = ""
    authors: frozenset[str] = frozenset()
    """Two works with an author in common are never a pair."""
    origin: str = ""
    """`earlier` or `house` for a reference, which is not compared with other references."""
    is_readable: bool = True
    """If not, the reader must learn neither its id nor its code. Its name tells nothing."""

    @property
    def key(self) -> int:
        """In addresses: its version's id, or a number from which that cannot be worked out."""
        if self.is_readable:
            return self.version.pk
        return int(salted_hmac("hidden work", str(self.version.pk)).hexdigest()[:13], 16)


def works_to_compare(assignment: Assignment, readable_clubs: QuerySet[Club]) -> list[Work]:
    """The versions are the same for every reader.

    An earlier year's students showed their code to that year's staff. So it is compared for
    everyone, but named and shown only to a reader who has that club among `readable_clubs`.
    """
    earlier = islice(_earlier_works(assignment.club, readable_clubs), MOST_EARLIER)
    works: dict[int, Work] = {}
    for work in [*handed_in(assignment), *earlier, *house_works()]:
        # A version may count twice: for two assignments, or for a team that has split.
        first = works.get(work.version.pk, work)
        works[work.version.pk] = replace(first, authors=first.authors | work.authors)
    return list(works.values())


def handed_in(assignment: Assignment) -> list[Work]:
    """What counts for each team."""
    return works_of(counted_submissions(assignment))


def works_of(submissions: Sequence[Submission]) -> list[Work]:
    """By name, without those whose source has been erased."""
    names, authors = defaultdict(list), defaultdict(set)
    credited = Credit.objects.filter(submission__in=submissions).order_by("member")
    for credit in credited.select_related("member__user"):
        member = credit.member
        names[credit.submission_id].append(str(member))
        # By account, since a student who takes the course again is another member.
        author = f"user {member.user_id}" if member.user_id else f"member {member.pk}"
        authors[credit.submission_id].add(author)
    works = []
    for each in submissions:
        if each.has_source:
            people = ", ".join(filter(None, names[each.pk]))
            name = each.team_name or people or each.version.bot.name
            detail = people if each.team_name else ""
            team = {f"team {each.team_id}"} if each.team_id else set()
            url = f"{each.get_absolute_url()}source/"
            works.append(Work(each.version, name, detail, url, frozenset(authors[each.pk] | team)))
    return _by_name(works)


def entered_works(tournament: Tournament) -> list[Work]:
    """The versions that play, by name. None while their authors can still change them."""
    stages = (tournament, *earlier_stages(tournament))
    if not tournament.frozen_at or not all(stage.requires_sources for stage in stages):
        return []
    entries = tournament.entries.filter(bot__is_house=False, bot__is_deleted=False)
    teams = sharing.team_names(tournament.club_id) if tournament.club_id else {}
    works = []
    for entry in entries.select_related("bot__owner", "version__bot").defer("version__log"):
        if entry.version and entry.status != Entry.Status.WITHDRAWN:
            bot = entry.bot
            author = f"user {bot.owner_id}" if bot.owner_id else f"bot {bot.pk}"
            authors = frozenset([f"team {teams[bot.pk]}" if bot.pk in teams else author])
            url = f"{tournament.get_absolute_url()}sources/{entry.version_id}/"
            works.append(Work(entry.version, entry.name, entry.owner, url, authors))
    return _by_name(works)


def house_works() -> list[Work]:
    """Once each: a house bot has one source for all rulesets, and the levels are the champion."""
    names = [HOUSE_PREFIX + name for name in (CHAMPION, *HOUSE_BOTS)]
    active = Version.objects.filter(active_for__is_house=True, bot__name__in=names)
    versions = {each.bot.name: each for each in active.select_related("bot").order_by("-pk")}
    return [
        Work(version, name, url=version.bot.get_absolute_url(), origin="house")
        for name, version in versions.items()
    ]


def _by_name(works: list[Work]) -> list[Work]:
    return sorted(works, key=lambda work: (work.name.casefold(), work.version.pk))


def _earlier_works(club: Club, readable_clubs: QuerySet[Club]) -> Iterator[Work]:
    """The latest year first."""
    year = club.copied_from
    while year:
        is_readable = readable_clubs.filter(pk=year.pk).exists()
        for assignment in year.assignments.order_by("-deadline", "pk"):
            for work in handed_in(assignment):
                if is_readable:
                    yield replace(work, detail=f"{year} · {assignment}", origin="earlier")
                else:
                    name = _("Another class")
                    yield Work(work.version, name, "", "", work.authors, "earlier", False)
        year = year.copied_from
