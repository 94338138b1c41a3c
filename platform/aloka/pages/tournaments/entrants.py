"""A tournament's entries, under names that tell them apart."""

from collections import Counter
from dataclasses import dataclass, field

from django.db.models import Count, Value
from django.db.models.functions import Coalesce, NullIf
from django.utils.translation import gettext as _

from aloka_tournaments.events.entrants import awaited_builds
from aloka_tournaments.events.entrants.kept_names import ERASED_OWNER
from aloka_tournaments.models import Entry, Tournament


@dataclass(frozen=True)
class Entrant:
    entry_id: int
    bot_id: int
    bot: str
    owner: str
    published_owner: str | None
    """For files, which are the same in every language."""
    version_id: int | None
    version_number: int | None
    elo: float | None = field(compare=False)
    """It moves with every refit, and must not make a box that does not show it a new one."""
    status: str
    seed: int | None
    name: str
    """The bot's name, with its owner or version where another entrant shares it."""
    url: str
    key: str
    """Marks each place where it stands on a page."""
    seed_label: str
    awaits_build: bool = False
    is_house: bool = False

    @property
    def is_in(self) -> bool:
        return self.status == Entry.Status.ENTERED

    @property
    def status_label(self) -> str:
        return str(Entry.Status(self.status).label)

    @property
    def short_status(self) -> str:
        is_short = self.status in (Entry.Status.DISQUALIFIED, Entry.Status.UNBUILDABLE)
        return self.status_label if is_short else _("withdrawn")


def load_entrants(tournament: Tournament) -> list[Entrant]:
    """In the order of entry. Before the freeze, an entry shows its bot's active version."""

    def of_version(column: str) -> Coalesce | str:
        if tournament.frozen_at:
            return f"version__{column}"
        return Coalesce(f"version__{column}", f"bot__active_version__{column}")

    rows = tournament.entries.order_by(*Entry.AS_LISTED).values_list(
        "pk",
        "bot_id",
        Coalesce(NullIf("bot_name", Value("")), "bot__name"),
        Coalesce(NullIf("owner_name", Value("")), "bot__owner__username"),
        "bot__is_owner_erased",
        "bot__is_house",
        of_version("id"),
        of_version("number"),
        of_version("rating__elo"),
        "status",
        "seed",
    )
    entries_of_bot = Counter(row[1] for row in rows)
    bots_of_name = Counter(dict(row[1:3] for row in rows).values())
    is_open = tournament.status == Tournament.Status.OPEN
    building = set(
        awaited_builds.unbuilt(tournament).values_list("bot", flat=True) if is_open else ()
    )
    entrants = []
    for (
        pk,
        bot_id,
        bot,
        account,
        is_erased,
        is_house,
        version_id,
        number,
        elo,
        status,
        seed,
    ) in rows:
        owner = _("deleted account") if is_erased else account
        name = f"{bot} v{number}" if number and entries_of_bot[bot_id] > 1 else bot
        entrants.append(
            Entrant(
                entry_id=pk,
                bot_id=bot_id,
                bot=bot,
                owner=owner or "",
                published_owner=ERASED_OWNER if is_erased else account,
                version_id=version_id,
                version_number=number,
                elo=elo,
                status=status,
                seed=seed,
                name=f"{name} ({owner})" if owner and bots_of_name[bot] > 1 else name,
                url=f"{tournament.get_absolute_url()}entrants/{pk}/",
                key=str(pk),
                seed_label="" if seed is None else str(seed + 1),
                awaits_build=bot_id in building,
                is_house=is_house,
            )
        )
    return entrants


def entrant_counts(tournaments: list[Tournament]) -> dict[int, int]:
    """By id. A stage that has no entrant yet counts those who will advance to it."""
    unseeded = [each for each in tournaments if not each.size]
    entered = Entry.objects.filter(tournament__in=unseeded, status=Entry.Status.ENTERED)
    counts = dict(entered.values_list("tournament").annotate(Count("pk")))
    return {each.pk: each.size or counts.get(each.pk) or each.advance or 0 for each in tournaments}


def by_seed(entrants: list[Entrant]) -> dict[int, Entrant]:
    return {entrant.seed: entrant for entrant in entrants if entrant.seed is not None}
