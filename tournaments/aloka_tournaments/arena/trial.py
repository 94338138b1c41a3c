"""The trial: a game from each seat against `house:random`, to find out whether a bot can play."""

from contextlib import closing
from dataclasses import dataclass, replace

from aloka_engines.dialects import DIALECTS
from aloka_engines.referee.pairs import choose_opening_plies, plan_pair
from aloka_engines.time_control import TimeControl
from aloka_sandbox.interface import Sandbox
from aloka_sandbox.limits import Limits
from aloka_tournaments.arena import diagnosis
from aloka_tournaments.arena.player import Contestant, SandboxedPlayer
from aloka_tournaments.arena.table import PlayedGame, Table

_SEED = 1
"""Always the same, so that `aloka check` plays the games that the site will."""


@dataclass(frozen=True)
class Trial:
    passed: bool
    log: str
    """For the bot's owner alone: it holds the bot's standard error."""
    dialect: str
    """The one that worked, or else the one that was tried first."""


@dataclass(frozen=True)
class _Attempt:
    games: list[PlayedGame]
    """Up to the bot's first forfeit."""
    notes: list[str]
    understood: bool
    """Whether it answered at least once as the dialect expects."""

    @property
    def passed(self) -> bool:
        return not self.games[-1].first_forfeited


@dataclass(frozen=True)
class Examiner:
    sandbox: Sandbox
    limits: Limits
    opponent: Contestant
    time_control: TimeControl

    def examine(self, contestant: Contestant, ruleset: str) -> Trial:
        attempt = self._attempt(contestant, ruleset)
        preface = []
        for name, dialect in DIALECTS.items():
            if attempt.understood or name == contestant.dialect:
                continue
            rulesets = dialect.rulesets or (ruleset,)
            its_ruleset = ruleset if ruleset in rulesets else rulesets[0]
            other = self._attempt(replace(contestant, dialect=name), its_ruleset)
            if not other.understood:
                continue
            if its_ruleset != ruleset:
                attempt.notes.append(diagnosis.wrong_ruleset(name, rulesets, ruleset))
                break
            preface = [diagnosis.other_dialect(name, contestant.dialect)]
            attempt, contestant = other, replace(contestant, dialect=name)
        report = diagnosis.report(attempt.games, contestant.language)
        verdict = diagnosis.PASSED if attempt.passed else diagnosis.FAILED
        log = "\n\n".join([*preface, *report, *attempt.notes, verdict])
        return Trial(attempt.passed, log, contestant.dialect)

    def _attempt(self, contestant: Contestant, ruleset: str, fatal_forks: bool = True) -> _Attempt:
        """A refused fork leaves no trace, so the first time round it ends the bot."""
        player = SandboxedPlayer(contestant, self.sandbox, self.limits, fatal_forks=fatal_forks)
        opponent = SandboxedPlayer(self.opponent, self.sandbox, self.limits)
        plies = choose_opening_plies(ruleset, [contestant.dialect])
        games = []
        with closing(Table(player, opponent, fresh=False)) as table:
            for planned in plan_pair(ruleset, self.time_control, _SEED, 0, plies):
                games.append(table.play(planned))
                if games[-1].first_forfeited:
                    break
            understood = len(games) > 1 or not (games[0].first_forfeited and player.failed_at_once)

        if fatal_forks and player.tried_to_fork:
            attempt = self._attempt(contestant, ruleset, fatal_forks=False)
            # The kernel ends a bot in the same way when it asks for too much memory at once.
            if attempt.games[-1].record.reason != "memory":
                attempt.notes.append(diagnosis.REFUSED_PROCESS)
            return attempt
        return _Attempt(games, [diagnosis.ONE_GAME_ONLY] if table.restarted else [], understood)
