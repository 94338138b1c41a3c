"""How a game ended, in plain words and the reader's language."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from aloka.pages.common.game_terms import SEATS
from aloka_engines.records import GameRecord
from aloka_engines.rulesets.state import OPPONENT

_ENDINGS = {
    "resign": gettext_lazy("%(name)s resigned."),
    "timeout": gettext_lazy("%(name)s ran out of time."),
    "illegal": gettext_lazy("%(name)s answered with something that is not a legal move."),
    "crash": gettext_lazy("%(name)s’s program stopped before the game was over."),
    "memory": gettext_lazy("%(name)s used more memory than a bot may."),
    "no-move": gettext_lazy("%(name)s had no move left."),
    "repetition": gettext_lazy("The same position came round again, which ends the game."),
    "ply-limit": gettext_lazy("The game reached its limit of %(plies)d plies."),
    "majority": gettext_lazy("%(name)s captured more than half of the seeds."),
    "emitwe-ebiri": gettext_lazy(
        "%(name)s captured at both ends of the board in one turn: emitwe ebiri, an instant win."
    ),
}
_YOUR_ENDINGS = {
    "resign": gettext_lazy("You resigned."),
    "no-move": gettext_lazy("You had no move left."),
    "majority": gettext_lazy("You captured more than half of the seeds."),
    "emitwe-ebiri": gettext_lazy(
        "You captured at both ends of the board in one turn: emitwe ebiri, an instant win."
    ),
}


@dataclass(frozen=True)
class Verdict:
    headline: str
    score: str
    """The winner's seeds first. Empty if the game was not won on seeds."""
    explanation: str


def player_names(south: str, north: str) -> dict[str, str]:
    """By seat. Only the seats can tell apart two players of one name."""
    names = {"S": south, "N": north}
    return {seat: f"{south} ({SEATS[seat]})" for seat in names} if south == north else names


def verdict(record: GameRecord, names: Mapping[str, str]) -> Verdict:
    """`names` are by seat. A seat that has none is the reader's."""
    result, last = str(record.result), record.states()[-1]
    winner = result if result in OPPONENT else "S"
    loser = OPPONENT[winner]
    won, lost = last.scores if winner == "S" else last.scores[::-1]
    if result == "draw":
        headline = _("A draw")
    else:
        headline = _("%(name)s wins") % {"name": names[winner]} if winner in names else _("You win")

    if record.reason == "adjudicated":
        return Verdict(headline, "", _why_adjudicated(result, last.certain_result == result))

    is_forfeit = record.reason in _ENDINGS
    ending = str(record.reason if is_forfeit else last.ending)
    seat = loser if is_forfeit else last.to_move if ending == "no-move" else winner
    wording = _ENDINGS if seat in names else _ENDINGS | _YOUR_ENDINGS
    values = {"name": names.get(seat), "plies": last.ply}
    sentences = [wording.get(ending, _("The game was played out.")) % values]
    if not is_forfeit and not any(last.pits):
        sentences.append(_("Seeds left on the board went to the player on whose side they lay."))
    if ending == "no-move" and seat == result:
        sentences.append(_("The player with more seeds wins."))
    if lost > won and loser in names and not last.setting_up:
        lead = _("So %(name)s loses, although it led by %(more)d seeds to %(fewer)d.")
        sentences.append(lead % {"name": names[loser], "more": lost, "fewer": won})
    is_on_seeds = not is_forfeit and (won > lost or result == "draw")
    return Verdict(headline, f"{won}–{lost}" if is_on_seeds else "", " ".join(sentences))


def _why_adjudicated(result: str, is_certain: bool) -> str:
    if is_certain:
        return _("The game was stopped early: the winner had more than half of the seeds.")
    if result == "draw":
        return _("The game was stopped early: the champion found it level, with few seeds left.")
    return _("The game was stopped early: the champion found it clearly decided.")
