import zlib
from typing import Any

from django.db import models

from aloka_engines.records import GameRecord
from aloka_tournaments.models.bots import Bot, Version
from aloka_tournaments.models.clubs import Club
from aloka_tournaments.models.matches import Match
from aloka_tournaments.models.tournaments import Tournament
from aloka_tournaments.models.worker_keys import key_reference
from aloka_tournaments.moderation.muting import mute

# Who may see a game is at the end of each index that lists read, so that they need no row for it.
_BY_ID = ("id", "private_club", "graded_bot", "is_hidden")
_BY_OUTCOME = ("result", "reason", *_BY_ID)


class Game(models.Model):
    """A finished game. It repeats what lists ask of its match, so that they need no join."""

    match = models.ForeignKey(Match, models.PROTECT, related_name="games", db_index=False)
    number = models.PositiveIntegerField()
    """From 1 within the match."""
    tournament = models.ForeignKey(
        Tournament, models.PROTECT, null=True, blank=True, related_name="games", db_index=False
    )
    private_club = models.ForeignKey(
        Club, models.PROTECT, null=True, blank=True, related_name="+", db_index=False
    )
    graded_bot = models.ForeignKey(
        Bot, models.PROTECT, null=True, blank=True, related_name="+", db_index=False
    )
    is_hidden = models.BooleanField(default=False)
    south = models.ForeignKey(Version, models.PROTECT, related_name="+", db_index=False)
    north = models.ForeignKey(Version, models.PROTECT, related_name="+", db_index=False)
    south_bot = models.ForeignKey(Bot, models.PROTECT, related_name="+", db_index=False)
    north_bot = models.ForeignKey(Bot, models.PROTECT, related_name="+", db_index=False)

    ruleset = models.CharField(max_length=30)
    seed = models.PositiveBigIntegerField()
    time_control = models.CharField(max_length=30)
    moves = models.TextField(blank=True)
    """Joined by spaces."""
    opening_plies = models.PositiveSmallIntegerField()
    times_ms = models.TextField(blank=True)
    """Joined by spaces."""
    comments = models.TextField(blank=True)
    """One line for each move, without the empty ones at the end."""
    result = models.CharField(max_length=4)
    reason = models.CharField(max_length=20)
    detail = models.TextField(blank=True)
    south_score = models.PositiveSmallIntegerField()
    north_score = models.PositiveSmallIntegerField()
    starved = models.BooleanField(default=False)
    """Other programs kept a bot from its core. The game stands, but is not rated."""
    worker_key = key_reference()
    """That of the keyed worker that played it."""
    is_void = models.BooleanField(default=False)
    """An operator does not trust the worker that played it. It is not rated."""

    is_new = models.BooleanField(default=False)
    """Not in its scale's count and tallies yet. See `ladder/counting.py`."""
    fingerprint = models.UUIDField(null=True, blank=True, unique=True)
    """Set only on games that count in the ratings: rated ones that repeat no earlier game."""
    played_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["match", "number"], name="game_number")]
        indexes = [
            models.Index(fields=["tournament", *_BY_ID], name="game_by_tournament"),
            models.Index(fields=["ruleset", *_BY_ID], name="game_by_ruleset"),
            # The list of games merges one short range for each result and reason that it allows.
            models.Index(fields=["ruleset", *_BY_OUTCOME], name="game_by_outcome"),
            models.Index(fields=["south_bot", *_BY_OUTCOME], name="game_by_south"),
            models.Index(fields=["north_bot", *_BY_OUTCOME], name="game_by_north"),
            models.Index(fields=["south", *_BY_OUTCOME], name="game_by_south_version"),
            models.Index(fields=["north", *_BY_OUTCOME], name="game_by_north_version"),
            models.Index(fields=["south_bot", "north_bot", *_BY_OUTCOME], name="game_by_bots"),
            models.Index(
                fields=["played_at"], condition=models.Q(starved=True), name="game_starved"
            ),
            models.Index(
                fields=["private_club", "id"],
                condition=models.Q(private_club__isnull=False),
                name="game_by_club",
            ),
            models.Index(
                fields=["worker_key", "id"],
                condition=models.Q(worker_key__isnull=False),
                name="game_by_key",
            ),
            models.Index(
                fields=["ruleset", "private_club", "id"],
                condition=models.Q(is_new=True, is_hidden=False),
                name="game_new",
            ),
        ]

    def __str__(self) -> str:
        return f"game {self.pk}"

    def get_absolute_url(self) -> str:
        return f"/games/{self.pk}/"

    def published(self) -> dict[str, Any]:
        """The record with its ids, as the API and the exports give it."""
        return {
            "id": self.pk,
            "match": self.match_id,
            "south_version": self.south_id,
            "north_version": self.north_id,
            **self.record().to_dict(),
            "void": self.is_void,
        }

    def record(self) -> GameRecord:
        """Reads `south_bot` and `north_bot`: select them with the game."""
        moves = self.moves.split()
        comments = self.comments.split("\n")
        record = GameRecord(
            ruleset=self.ruleset,
            south=self.south_bot.name,
            north=self.north_bot.name,
            seed=self.seed,
            time_control=self.time_control,
            start=None,
            moves=moves,
            opening_plies=self.opening_plies,
            times_ms=[float(time) for time in self.times_ms.split()],
            comments=(comments + [""] * len(moves))[: len(moves)],
            result=self.result,
            reason=self.reason,
            detail=self.detail,
            scores=(self.south_score, self.north_score),
            starved=self.starved,
        )
        return mute(record, south=self.south_bot.is_muted, north=self.north_bot.is_muted)


class GameLog(models.Model):
    """What one seat was sent and what it wrote to standard error. Private to the bot's owner."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="logs", db_index=False)
    seat = models.CharField(max_length=1)
    bot = models.ForeignKey(Bot, models.PROTECT, related_name="+")
    errors = models.TextField(blank=True)
    compressed_input = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "seat"], name="log_seat")]

    def __str__(self) -> str:
        return f"log of {self.seat} in game {self.game_id}"

    @property
    def input(self) -> bytes:
        return zlib.decompress(self.compressed_input)
