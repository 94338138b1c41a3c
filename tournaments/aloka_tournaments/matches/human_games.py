"""Games between a person and a bot. No worker ever waits for the person."""

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _

from aloka_engines import IllegalMove
from aloka_engines.records import GameRecord
from aloka_engines.rulesets import State
from aloka_tournaments import input_checks
from aloka_tournaments.bots import levels
from aloka_tournaments.hourly_limits import check_hourly
from aloka_tournaments.jobs import queues
from aloka_tournaments.jobs.registry import kind_of
from aloka_tournaments.matches.challenges import check_playable
from aloka_tournaments.matches.drafts import new_seed
from aloka_tournaments.models import Assist, HumanGame, Version
from aloka_tournaments.refusals import RefusedError


@transaction.atomic
def begin(
    version: Version, seat: str, time_control: str, *, player_id: int | None, client: str
) -> HumanGame:
    """`seat` is the person's, and `time_control` the bot's."""
    check_playable(version)
    if version.dialect != "aloka":
        raise RefusedError(_("Only bots of the dialect aloka can play a person."))
    if seat not in ("S", "N"):
        raise RefusedError(_("Choose South or North."), "seat")
    check_hourly(
        HumanGame.objects.filter(client=client),
        settings.ALOKA_MAX_HUMAN_GAMES_PER_HOUR,
        _("You have reached the limit of %(limit)d games an hour."),
    )
    game = HumanGame.objects.create(
        player_id=player_id,
        client=client,
        seat=seat,
        version=version,
        ruleset=version.bot.ruleset,
        time_control=input_checks.clean_time_control(time_control),
        seed=new_seed(),
    )
    return hand_over(game, position_of(game))


@transaction.atomic
def play_move(game: HumanGame, move: str, moves_seen: int) -> HumanGame:
    """`moves_seen` makes a move that is sent twice count once."""
    game, state = _lock_on_turn(game, moves_seen)
    try:
        state = state.play(move)
    except IllegalMove:
        raise RefusedError(_("That move is not legal."), "move") from None
    game.moves.append(move)
    game.comments.append("")
    _save_without_job(game)
    return hand_over(game, state)


@transaction.atomic
def ask_for_hint(game: HumanGame, moves_seen: int) -> HumanGame:
    """Asking again, while a hint is there or on its way, does nothing."""
    game, _state = _lock_on_turn(game, moves_seen)
    if game.hint or game.state in HumanGame.IN_FLIGHT:
        return game
    levels.check_ruleset(game.ruleset)
    if levels.lacks_compiler():
        raise RefusedError(levels.missing_compiler())
    _count_assist(game)
    _save_without_job(game)
    return _ask(game, levels.LANGUAGE)


@transaction.atomic
def take_back(game: HumanGame, moves_seen: int) -> HumanGame:
    """Undo the person's resignation, or else his last move and all that followed it.

    He may not have seen the reply yet, but he must have seen the move that goes.
    """
    game = _lock(game)
    kept = moves_kept(game)
    if kept is None or moves_seen < kept + (not _has_resigned(game)):
        raise RefusedError(_("There is no move to take back."))
    _count_assist(game)
    game.moves, game.comments = game.moves[:kept], game.comments[:kept]
    game.result = game.reason = game.detail = ""
    _save_without_job(game)
    return hand_over(game, position_of(game))


def moves_kept(game: HumanGame) -> int | None:
    """How many moves `take_back` would leave. None if there is nothing to take back."""
    if _has_resigned(game):
        return len(game.moves)
    states = GameRecord(game.ruleset, moves=game.moves).states()[:-1]
    return max((n for n, state in enumerate(states) if state.to_move == game.seat), default=None)


@transaction.atomic
def resign(game: HumanGame) -> HumanGame:
    game = _lock_unfinished(game)
    game.state, game.token, game.due_at = HumanGame.State.DONE, "", None
    game.result, game.reason = "N" if game.seat == "S" else "S", "resign"
    game.save()
    return game


def position_of(game: HumanGame) -> State:
    return GameRecord(game.ruleset, moves=game.moves).states()[-1]


def hand_over(game: HumanGame, state: State) -> HumanGame:
    """After a move: end the game, or ask the bot if the turn is its own."""
    if state.result:
        game.state, game.result, game.reason = HumanGame.State.DONE, state.result, "rules"
        game.save()
    elif state.to_move != game.seat:
        _ask(game, game.version.needs)
    return game


def _ask(game: HumanGame, needs: str) -> HumanGame:
    """A hint and a reply may need different workers."""
    game.queue = kind_of(HumanGame).queue_for(needs)
    game.save(update_fields=["queue"])
    queues.enqueue(game)
    game.refresh_from_db()
    return game


def _save_without_job(game: HumanGame) -> None:
    """A worker that has a reply or a hint in hand loses its claim, and so stores nothing."""
    game.state, game.token, game.due_at, game.attempts = HumanGame.State.WAITING, "", None, 0
    game.hint = ""
    game.save()


def _count_assist(game: HumanGame) -> None:
    message = _(
        "You have reached the limit of %(limit)d hints and moves taken back in an hour. "
        "You can still play on."
    )
    assists = Assist.objects.filter(game__client=game.client)
    check_hourly(assists, settings.ALOKA_MAX_HINTS_PER_HOUR, message, column="at")
    game.assists.create()


def _has_resigned(game: HumanGame) -> bool:
    return game.reason == "resign" and game.result != game.seat


def _lock(game: HumanGame) -> HumanGame:
    return HumanGame.objects.select_for_update().get(pk=game.pk)


def _lock_unfinished(game: HumanGame) -> HumanGame:
    game = _lock(game)
    if game.result:
        raise RefusedError(_("This game is over."))
    return game


def _lock_on_turn(game: HumanGame, moves_seen: int) -> tuple[HumanGame, State]:
    game = _lock_unfinished(game)
    state = position_of(game)
    if state.to_move != game.seat or moves_seen != len(game.moves):
        raise RefusedError(_("It is not your turn."))
    return game, state
