"""Prometheus metrics. They are read from the database, so any web process gives the same.

With a token they are the operator's, and count everything. Without one anybody may read them, so
their totals leave out private clubs and hidden results.
"""

from collections import Counter
from collections.abc import Iterator
from importlib.metadata import version

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from prometheus_client import CollectorRegistry, Metric
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, InfoMetricFamily
from prometheus_client.exposition import choose_encoder
from prometheus_client.registry import Collector

from aloka import access
from aloka.operations.site_figures import take_survey
from aloka_engines.rulesets import RULESETS
from aloka_sandbox.languages import LANGUAGES
from aloka_tournaments.ladder.counting import games_by_scale
from aloka_tournaments.models import Job
from aloka_tournaments.models.scale_names import split_scale

_RELEASE = version("aloka")


@login_not_required
@require_safe
@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    if refusal := _refusal(request):
        headers = {"WWW-Authenticate": "Bearer"}
        return HttpResponse(f"{refusal}\n", "text/plain", status=401, headers=headers)
    registry = CollectorRegistry()
    registry.register(_SiteCollector())
    encode, content_type = choose_encoder(request.headers.get("Accept", ""))
    return HttpResponse(encode(registry), content_type)


def _refusal(request: HttpRequest) -> str | None:
    if token := settings.ALOKA_METRICS_TOKEN:
        scheme, _, given = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not constant_time_compare(given.strip(), token):
            return "Send the site's ALOKA_METRICS_TOKEN as Authorization: Bearer TOKEN."
    elif settings.ALOKA_PRIVATE:
        return "A private site gives metrics only once ALOKA_METRICS_TOKEN is set."
    return None


class _SiteCollector(Collector):
    def collect(self) -> Iterator[Metric]:
        is_operator = bool(settings.ALOKA_METRICS_TOKEN)
        survey = (
            take_survey()
            if is_operator
            else take_survey(access.tournaments(None), access.hidden_from(None))
        )
        yield InfoMetricFamily("aloka", "The release.", {"version": _RELEASE})
        for name, meaning, value in (
            ("workers", "Live workers.", len(survey.workers)),
            ("game_slots", "Games that can be played at once.", survey.slots),
            ("scheduler_up", "1 if a scheduler is live.", survey.has_scheduler),
            ("broker_up", "1 if the broker can take messages.", survey.is_broker_up),
            ("disk_full", "1 if the disk of the data folder is full.", survey.is_disk_full),
            ("database_full", "1 if the database has no room.", survey.is_database_full),
            ("tournaments_running", "Tournaments that are running.", survey.tournaments),
            ("matches_left", "Matches left in those tournaments.", survey.matches_left),
            ("unserved_queues", "Queues with work and no worker.", len(survey.missing_languages)),
            ("recent_faults", "Faults in the last hour.", survey.faults_last_hour),
            ("recent_starved_games", "Starved games in the last 5 minutes.", survey.starved_games),
        ):
            yield GaugeMetricFamily(f"aloka_{name}", meaning, float(value))

        jobs = GaugeMetricFamily("aloka_jobs", "Unfinished work.", labels=["kind", "state"])
        for kind, states in survey.jobs.items():
            for state in Job.UNFINISHED:
                jobs.add_metric([kind, state.value], states[state])
        yield jobs

        languages = GaugeMetricFamily(
            "aloka_language_workers", "Live workers that have a language.", labels=["language"]
        )
        for language in LANGUAGES:
            languages.add_metric([language], sum(language in w.toolchains for w in survey.workers))
        yield languages

        games = CounterMetricFamily("aloka_games", "Games stored.", labels=["ruleset"])
        stored: Counter[str] = Counter()
        for scale, count in games_by_scale().items():
            stored[split_scale(scale)[0] if is_operator else scale] += count
        for ruleset in RULESETS:
            games.add_metric([ruleset], stored[ruleset])
        yield games
