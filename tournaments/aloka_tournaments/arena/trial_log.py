"""The words of a trial's log: what happened, and what the bot's owner should change."""

from collections.abc import Iterator, Sequence

from aloka_engines.rulesets.state import SEAT_NAMES
from aloka_tournaments.arena.advice import explain
from aloka_tournaments.arena.player import Contestant
from aloka_tournaments.arena.table import PlayedGame

PASSED = "The bot passed its trial."
FAILED = "The bot failed its trial."
REFUSED_PROCESS = (
    "The bot tried to start another process, and that was refused: a bot is one process. It may "
    "use threads, and the time of them all is charged."
)
ONE_GAME_ONLY = (
    "After its first game the bot exited, or printed something, instead of waiting for the next. "
    "It loses nothing by that, but has to be started again for every game."
)

_INPUT_LINES = 6


def other_dialect(spoken: str, expected: str) -> str:
    return (
        f"The bot did not answer in the dialect {expected}, but does in {spoken}, so that is used. "
        f'To name it yourself, put dialect = "{spoken}" in aloka.toml, or pass --dialect {spoken}.'
    )


def likely_dialect(spoken: str, expected: str) -> str:
    return (
        f"The bot answered in no dialect. Its source has no `ready`, which the dialect {expected} "
        f"needs, so this log shows it in {spoken}."
    )


def wrong_ruleset(spoken: str, rulesets: Sequence[str], asked: str) -> str:
    return (
        f"The bot speaks the dialect {spoken}, which cannot play {asked}. "
        f"Choose the ruleset {' or '.join(rulesets)} for it."
    )


def out_of_time(seconds: int) -> str:
    return (
        f"The trial was cut short, since it may take only {seconds} s of real time "
        "(ALOKA_MAX_TRIAL_SECONDS). The bot had not forfeited by then. To try it in whole games, "
        "use `aloka match`."
    )


def afterwards(ending: str) -> str:
    return f"When it was given the same input again and left to go on, it {ending}."


def report(games: Sequence[PlayedGame], contestant: Contestant) -> Iterator[str]:
    """The paragraphs about these games, in which the first player is the one on trial."""
    for number, game in enumerate(games, 1):
        record, seat = game.record, game.first_seat
        opponent = record.north if seat == "S" else record.south
        heading = (
            f"Trial game {number}, as {SEAT_NAMES[seat]} against {opponent} "
            f"at {record.time_control}:"
        )
        if game.first_forfeited:
            cause, *evidence = about_forfeit(game, contestant)
            yield from (f"{heading} forfeit ({record.reason}).\n{cause}", *evidence)
        else:
            yield from (f"{heading} {_outcome(game)}", *_standard_error(game))


def about_forfeit(game: PlayedGame, contestant: Contestant) -> list[str]:
    """The paragraphs about the first player's forfeit. The first gives the cause."""
    last_lines = game.inputs[game.first_seat].splitlines()[-_INPUT_LINES:]
    end_of_input = "\n".join(["The end of its input:", *last_lines])
    return [explain(contestant, game), end_of_input, *_standard_error(game)]


def _standard_error(game: PlayedGame) -> list[str]:
    log = game.logs[game.first_seat].rstrip()
    return [f"Its standard error:\n{log}"] if log else []


def _outcome(game: PlayedGame) -> str:
    record = game.record
    own, other = record.scores if game.first_is_south else record.scores[::-1]
    verb = {1: "won", 0.5: "drew", 0: "lost"}[game.first_points]
    if record.reason == "resign" and verb == "lost":
        verb = "resigned at"
    elif record.result is None:
        verb = "stopped at"
    movers = (state.to_move for state in record.states())
    times = [
        ms for ms, mover in zip(record.times_ms, movers, strict=False) if mover == game.first_seat
    ]
    return (
        f"{verb} {own}–{other} after {len(record.moves)} moves. "
        f"Its slowest move took {max(times, default=0):.1f} ms."
    )
