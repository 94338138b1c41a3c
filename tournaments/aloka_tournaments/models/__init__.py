from aloka_tournaments.models.analyses import Analysis, PositionStudy
from aloka_tournaments.models.bots import Bot, Version
from aloka_tournaments.models.games import Game, GameLog
from aloka_tournaments.models.human_games import Assist, HumanGame
from aloka_tournaments.models.jobs import Job
from aloka_tournaments.models.matches import Match
from aloka_tournaments.models.ratings import Rating, RatingPoint, Refit, Scale, Tally
from aloka_tournaments.models.runs import Run
from aloka_tournaments.models.tournaments import Entry, OpeningList, Tournament
from aloka_tournaments.models.uploads import RefusedUpload, SourceToCheck
from aloka_tournaments.models.workers import Fault, Pulse, Worker

__all__ = [
    "Analysis",
    "Assist",
    "Bot",
    "Entry",
    "Fault",
    "Game",
    "GameLog",
    "HumanGame",
    "Job",
    "Match",
    "OpeningList",
    "PositionStudy",
    "Pulse",
    "Rating",
    "RatingPoint",
    "Refit",
    "RefusedUpload",
    "Run",
    "Scale",
    "SourceToCheck",
    "Tally",
    "Tournament",
    "Version",
    "Worker",
]
