from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from aloka.pages.common.attachments import attachment
from aloka.pages.common.game_terms import ruleset_cards
from aloka.pages.common.site_address import site_address
from aloka.pages.learn.examples import seeded_position
from aloka_engines.rulesets import RULESETS
from aloka_sandbox.languages import LANGUAGES
from aloka_sandbox.starters import STARTER_LANGUAGES, starter_files
from aloka_sandbox.starters.templates import TEMPLATES, template_files


@require_safe
def learn(request: HttpRequest) -> HttpResponse:
    cards = [card | {"position": seeded_position(str(card["name"]))} for card in ruleset_cards()]
    return render(request, "learn/index.html", {"games": cards[:2], "variants": cards[2:]})


@require_safe
def rules(request: HttpRequest, ruleset: str) -> HttpResponse:
    if ruleset not in RULESETS:
        raise Http404
    context = {
        "ruleset": ruleset,
        "rulesets": ruleset_cards(),
        "position": seeded_position(ruleset),
    }
    return render(request, [f"learn/rules/{ruleset}.html", "learn/rules.html"], context)


@require_safe
def first_bot(request: HttpRequest) -> HttpResponse:
    context = {
        "starters": [LANGUAGES[name] for name in STARTER_LANGUAGES],
        "address": site_address(request),
    }
    return render(request, "learn/first_bot.html", context)


@require_safe
def starter(request: HttpRequest, name: str) -> HttpResponse:
    """`name` is that of a language or of a template."""
    if name not in (*STARTER_LANGUAGES, *TEMPLATES):
        raise Http404
    files = template_files(name) if name in TEMPLATES else starter_files(name)
    folder, content = f"{name}-bot", BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED) as archive:
        for path, data in files.items():
            archive.writestr(f"{folder}/{path}", data)
    return attachment(content.getvalue(), f"{folder}.zip", "application/zip")
