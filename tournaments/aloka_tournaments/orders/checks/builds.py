"""Every other worker will follow a build's plan, so it must be one that the upload allows."""

import re
from collections.abc import Callable
from dataclasses import replace

from aloka_engines.dialects import get_dialect
from aloka_sandbox.errors import BuildError
from aloka_sandbox.languages.build_tools import BUILD_TOOLS
from aloka_sandbox.limits import Limits
from aloka_sandbox.uploads import Plan, Upload, choices_for, open_upload
from aloka_sandbox.uploads.upload import PLAIN
from aloka_tournaments.orders.building import BuildOrder, BuildOutcome
from aloka_tournaments.orders.checks.bounds import DETAIL_CHARS, cut, most_log_chars, require
from aloka_tournaments.orders.workshop import Workshop

_LIBRARY = re.compile(r"\w[\w.-]{0,63}", re.ASCII)
_MOST_LIBRARIES = 200
_PATH_CHARS = 1024


def check(order: BuildOrder, outcome: BuildOutcome, fetch: Callable[[str], bytes]) -> BuildOutcome:
    logs = cut(outcome.build_log, most_log_chars()), cut(outcome.trial_log, most_log_chars())
    if not outcome.passed:
        if outcome.dialect:
            get_dialect(outcome.dialect)
        return BuildOutcome(False, *logs, outcome.dialect)
    if not (outcome.plan and outcome.dialect):
        raise ValueError("It passed with no plan or no dialect.")
    get_dialect(outcome.dialect, order.ruleset)
    require(re.fullmatch(r"[0-9a-f]{1,32}", outcome.conditions), "Its conditions are no digest.")
    try:
        _check_plan(Workshop(fetch).upload_of(order.bot), outcome.plan)
    except BuildError as error:
        raise ValueError(f"Its plan does not fit the upload. {error}") from None
    notice = cut(outcome.notice, DETAIL_CHARS)
    return BuildOutcome(True, *logs, outcome.dialect, outcome.plan, outcome.conditions, notice)


def _check_plan(upload: Upload, plan: Plan) -> None:
    limits = Limits.from_environment()
    is_allowed = any(_follows(choice.plan, plan) for choice in choices_for(upload, limits))
    require(is_allowed, "Its plan is none that the upload allows.")
    require(len(plan.libraries) <= _MOST_LIBRARIES, "Its plan has too many libraries.")
    require(all(map(_LIBRARY.fullmatch, plan.libraries)), "Its plan misnames a library.")
    if plan.build in BUILD_TOOLS:
        # A project's own tool names these, so they are no safer than what an author can write.
        files = open_upload(replace(upload, plan=plan), limits).files
        require(plan.manifest in files, "Its plan's manifest is not in the upload.")
        require(_is_inside(plan.output) and _is_inside(plan.target), "Its program is misplaced.")
    else:
        open_upload(replace(upload, plan=plan), limits)


def _follows(choice: Plan, plan: Plan) -> bool:
    """Whether `arena/choosing.py` can come to `plan` from `choice`."""
    reached = [choice]
    if choice.build in BUILD_TOOLS:
        named = {name: getattr(plan, name) for name in ("entry", "manifest", "target", "output")}
        reached = [
            replace(choice, **named),
            replace(choice, entry=plan.entry, build=PLAIN, manifest="", target=""),
        ]
    # As text, since `==` passes over `top`, and takes an option's 3.0 for 3.
    return repr(replace(plan, libraries=())) in map(repr, reached)


def _is_inside(path: str) -> bool:
    is_plain = 0 < len(path) <= _PATH_CHARS and path.isprintable()
    return is_plain and not path.startswith("/") and ".." not in path.split("/")
