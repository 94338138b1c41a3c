from aloka_tournaments.models.analyses import Analysis, PositionStudy
from aloka_tournaments.models.assignments import (
    Assignment,
    Check,
    CheckResult,
    Credit,
    Extension,
    GradeChange,
    GradingSeed,
    Submission,
)
from aloka_tournaments.models.bots import Bot, FormerVersion, Version
from aloka_tournaments.models.ceremonies import Ceremony
from aloka_tournaments.models.clubs import Club, Member, Team
from aloka_tournaments.models.drafts import Draft, DraftFile
from aloka_tournaments.models.front_pages import AnnouncedTime, FrontPage
from aloka_tournaments.models.games import Game, GameLog
from aloka_tournaments.models.human_games import Assist, HumanGame
from aloka_tournaments.models.jobs import Job
from aloka_tournaments.models.mail import Mail
from aloka_tournaments.models.matches import Match, SeenGame, Slice
from aloka_tournaments.models.moderation import FirstRanking, HiddenText, LogLine
from aloka_tournaments.models.news import MatchNews
from aloka_tournaments.models.notifications import Announcement, MailPreference, Notification
from aloka_tournaments.models.ratings import Rating, RatingPoint, Refit, Scale, Tally
from aloka_tournaments.models.runs import Run
from aloka_tournaments.models.scoresheets import Scoresheet
from aloka_tournaments.models.similarity import SimilarityReport, SourceFingerprint
from aloka_tournaments.models.tournaments import Entry, OpeningList, Tournament
from aloka_tournaments.models.uploads import RefusedUpload, SourceToCheck
from aloka_tournaments.models.worker_keys import HeldOrder, Strike, WorkerKey
from aloka_tournaments.models.workers import Fault, Pulse, Worker

__all__ = [
    "Analysis",
    "AnnouncedTime",
    "Announcement",
    "Assignment",
    "Assist",
    "Bot",
    "Ceremony",
    "Check",
    "CheckResult",
    "Club",
    "Credit",
    "Draft",
    "DraftFile",
    "Entry",
    "Extension",
    "Fault",
    "FirstRanking",
    "FormerVersion",
    "FrontPage",
    "Game",
    "GameLog",
    "GradeChange",
    "GradingSeed",
    "HeldOrder",
    "HiddenText",
    "HumanGame",
    "Job",
    "LogLine",
    "Mail",
    "MailPreference",
    "Match",
    "MatchNews",
    "Member",
    "Notification",
    "OpeningList",
    "PositionStudy",
    "Pulse",
    "Rating",
    "RatingPoint",
    "Refit",
    "RefusedUpload",
    "Run",
    "Scale",
    "Scoresheet",
    "SeenGame",
    "SimilarityReport",
    "Slice",
    "SourceFingerprint",
    "SourceToCheck",
    "Strike",
    "Submission",
    "Tally",
    "Team",
    "Tournament",
    "Version",
    "Worker",
    "WorkerKey",
]
