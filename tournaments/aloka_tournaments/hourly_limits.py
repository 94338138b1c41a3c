"""Limits on how often one person may do a thing."""

import math
from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import ngettext

from aloka_tournaments.refusals import TooOftenError

PERIOD = timedelta(hours=1)


def check_hourly(
    rows: QuerySet[Any], limit: int, sentence: str, *, column: str = "created_at"
) -> None:
    """Refuses once `limit` of the rows are under an hour old. `sentence` may use `%(limit)d`."""
    since = timezone.now() - PERIOD
    recent = rows.filter(**{f"{column}__gt": since}).order_by(f"-{column}")
    for oldest in recent.values_list(column, flat=True)[limit - 1 : limit]:
        seconds = math.ceil((oldest - since).total_seconds())
        minutes = math.ceil(seconds / 60)
        again = ngettext(
            "Try again in %(count)d minute.", "Try again in %(count)d minutes.", minutes
        )
        message = f"{sentence} {again}" % {"limit": limit, "count": minutes}
        raise TooOftenError(message, retry_after=seconds)
