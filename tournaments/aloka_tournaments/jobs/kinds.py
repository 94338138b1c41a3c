"""Every kind of job. The tasks, the queues, the sweep, the workers and the metrics read these."""

from functools import partial

from django.utils.translation import gettext_lazy as _

from aloka_tournaments.analysis import jobs as analyses
from aloka_tournaments.bots import builds, levels
from aloka_tournaments.comparisons import jobs as comparisons
from aloka_tournaments.editor import run_queue
from aloka_tournaments.jobs.registry import JobKind, register
from aloka_tournaments.ladder import refitting
from aloka_tournaments.mail import jobs as mails
from aloka_tournaments.matches import challenge_results, replies, results, slices
from aloka_tournaments.models import (
    Analysis,
    HumanGame,
    Mail,
    Match,
    PositionStudy,
    Refit,
    Run,
    SimilarityReport,
    Slice,
    Version,
)
from aloka_tournaments.orders import (
    analysing,
    building,
    comparing_sources,
    fitting,
    mailing,
    playing,
    replying,
    running_draft,
)

register(
    JobKind(
        name="matches",
        title=_("Matches"),
        model=Match,
        task="aloka.play",
        queue="games",
        bots=2,
        is_portable=True,
        on_every_core=True,
        related=slices.READ_WITH_A_MATCH,
        draw_up=slices.draw_up,
        carry_out=playing.carry_out,
        store=results.store_games,
        in_hand=slices.in_hand,
    )
)
register(
    JobKind(
        name="slices",
        title=_("Slices of challenges"),
        model=Slice,
        task="aloka.play_slice",
        queue="games",
        bots=2,
        is_portable=True,
        may_need=levels.LANGUAGE,
        guest_of="games",
        draw_up=slices.draw_up_slice,
        carry_out=playing.carry_out,
        store=challenge_results.store,
        in_hand=slices.slices_in_hand,
    )
)
register(
    JobKind(
        name="builds",
        title=_("Builds"),
        model=Version,
        task="aloka.build",
        queue="builds",
        bots=1,
        is_portable=True,
        on_every_core=True,
        draw_up=builds.draw_up,
        carry_out=building.carry_out,
        store=builds.store,
        in_hand=builds.in_hand,
    )
)
register(
    JobKind(
        name="runs",
        title=_("Runs in the editor"),
        model=Run,
        task="aloka.run",
        queue="runs",
        bots=2,
        is_portable=True,
        guest_of="builds",
        draw_up=run_queue.draw_up,
        carry_out=running_draft.carry_out,
        store=run_queue.store,
        in_hand=run_queue.in_hand,
    )
)
register(
    JobKind(
        name="replies",
        title=_("Replies to people"),
        model=HumanGame,
        task="aloka.reply",
        queue="replies",
        bots=1,
        is_portable=True,
        draw_up=replies.draw_up,
        carry_out=replying.carry_out,
        store=replies.store,
        in_hand=replies.in_hand,
    )
)
register(
    JobKind(
        name="refits",
        title=_("Rating updates"),
        model=Refit,
        task="aloka.rate",
        queue="short",
        bots=0,
        draw_up=refitting.draw_up,
        carry_out=fitting.carry_out,
        store=refitting.store,
        in_hand=refitting.in_hand,
    )
)
register(
    JobKind(
        name="analyses",
        title=_("Analyses of games"),
        model=Analysis,
        task="aloka.analyse",
        queue="analyses",
        bots=1,
        is_portable=True,
        guest_of="short",
        draw_up=analyses.draw_up_game,
        carry_out=analysing.carry_out,
        store=analyses.store,
        in_hand=partial(analyses.in_hand, Analysis),
    )
)
register(
    JobKind(
        name="positions",
        title=_("Analyses of positions"),
        model=PositionStudy,
        task="aloka.study",
        queue="positions",
        bots=1,
        is_portable=True,
        guest_of="replies",
        draw_up=analyses.draw_up_position,
        carry_out=analysing.carry_out,
        store=analyses.store,
        in_hand=partial(analyses.in_hand, PositionStudy),
    )
)
register(
    JobKind(
        name="mails",
        title=_("E-mails"),
        model=Mail,
        task="aloka.mail",
        queue="mails",
        bots=0,
        guest_of="short",
        draw_up=mails.draw_up,
        carry_out=mailing.carry_out,
        store=mails.store,
        in_hand=mails.in_hand,
    )
)
register(
    JobKind(
        name="comparisons",
        title=_("Similarity reports"),
        model=SimilarityReport,
        task="aloka.compare",
        queue="comparisons",
        bots=0,
        guest_of="short",
        draw_up=comparisons.draw_up,
        carry_out=comparing_sources.carry_out,
        store=comparisons.store,
        in_hand=comparisons.in_hand,
    )
)
