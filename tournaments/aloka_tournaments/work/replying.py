"""One move of a bot that plays a person, from a new process."""

from django.db import transaction

from aloka_engines.referee.player import Forfeit
from aloka_tournaments.arena.limits import stored_time_control
from aloka_tournaments.models import HumanGame
from aloka_tournaments.services import human_games, jobs, stopping
from aloka_tournaments.services.stored_text import storable
from aloka_tournaments.work.contestants import contestant_of, own_arena


def reply(game_id: str, ticket: str) -> None:
    with jobs.claiming(HumanGame, game_id, ticket) as claim:
        if claim is None:
            return
        game = claim.job
        contestant, control = contestant_of(game.version), stored_time_control(game.time_control)
        try:
            answer = own_arena().reply(contestant, game.ruleset, game.moves, control, game.seed)
        except Forfeit as forfeit:
            if stopping.requested():
                raise jobs.StoppingError from None
            detail = storable(f"{game.version.bot.name} {forfeit.detail}")
            claim.settle(
                HumanGame.State.DONE, result=game.seat, reason=forfeit.reason, detail=detail
            )
            return
        if answer.move == "resign":
            claim.settle(HumanGame.State.DONE, result=game.seat, reason="resign")
            return
        with transaction.atomic():
            claim.settle(
                HumanGame.State.WAITING,
                moves=[*game.moves, answer.move],
                comments=[*game.comments, storable(answer.comment)],
            )
            human_games.hand_over(game, human_games.position_of(game))
