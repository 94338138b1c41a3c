"""The catalogue is complete and sound, and no English reaches a French page around it."""

import re
from html.parser import HTMLParser

import polib
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db.models import F
from django.utils import translation
from django.utils.translation.trans_real import DjangoTranslation

from aloka.accounts.models import User
from aloka_engines.dialects import DIALECTS
from aloka_engines.rulesets import RULESETS
from aloka_sandbox.languages import LANGUAGES
from aloka_tournaments.bots.house import house_version
from aloka_tournaments.models import Bot, Entry, Fault, Worker
from aloka_tournaments.refusals import RefusedError
from tests.platform.test_routes import MARKUP, OK, ROUTES, ask, build_world
from tests.support.parts import CHECKOUT, need_program
from tools import translations

CATALOGUE = translations.LOCALES / "fr" / "LC_MESSAGES" / "django.po"
TEMPLATES = CHECKOUT / "platform" / "aloka" / "templates"
FRENCH = {"Accept-Language": "fr-SN,fr;q=0.9,en;q=0.5"}
CURE = "run `python -m tools.translations`"

# What a translation must carry over: placeholders, tags, code and the names of settings.
FIXED_PARTS = re.compile(r"%\(\w+\)[sd]|%%?|\{\w+\}|<code>.*?</code>|<[^>]+>|ALOKA_\w+")

WORD = re.compile(r"[^\W\d_]{2,}")
SAME_IN_EVERY_LANGUAGE = set(
    WORD.findall(
        " ".join(ruleset.title for ruleset in RULESETS.values())
        + "".join(f" {language.title}" for name, language in LANGUAGES.items() if name != "binary")
        + " Aloka API Elo JSONL OGN UTC ms Emitwe ebiri English EN Français FR"
    )
)


@pytest.fixture(scope="module")
def catalogue():
    return polib.pofile(CATALOGUE)


def texts(entry):
    """Each English form beside its French one."""
    if entry.msgid_plural:
        forms = [entry.msgstr_plural[number] for number in sorted(entry.msgstr_plural)]
        return list(zip((entry.msgid, entry.msgid_plural), forms, strict=True))
    return [(entry.msgid, entry.msgstr)]


class Words(HTMLParser):
    """The words that a person sees or hears on a page, outside code and logs."""

    SPOKEN = ("alt", "aria-label", "data-confirm", "label", "placeholder", "title")
    VERBATIM = ("code", "kbd", "pre", "samp", "script")

    def __init__(self, html):
        super().__init__()
        self.found, self._verbatim_depth = set(), 0
        self.feed(html)
        self.close()

    def handle_starttag(self, tag, attributes):
        self._verbatim_depth += tag in self.VERBATIM
        for name, value in attributes:
            if name in self.SPOKEN:
                self.handle_data(value)

    def handle_endtag(self, tag):
        self._verbatim_depth -= tag in self.VERBATIM

    def handle_data(self, data):
        if not self._verbatim_depth:
            self.found |= set(WORD.findall(data)) - SAME_IN_EVERY_LANGUAGE


def test_the_catalogue_holds_every_message_of_the_source_and_no_other(catalogue):
    need_program("xgettext")

    def messages(entries):
        return {(entry.msgctxt, entry.msgid, entry.msgid_plural) for entry in entries}

    assert messages(catalogue) == messages(translations.extract()), CURE


def test_every_message_is_translated(catalogue):
    assert [entry.msgid for entry in catalogue if not entry.translated()] == []


def test_translations_keep_placeholders_and_markup_in_each_plural_form(catalogue):
    assert catalogue.metadata["Plural-Forms"] == "nplurals=2; plural=(n > 1);"
    for entry in catalogue:
        for english, french in texts(entry):
            assert sorted(FIXED_PARTS.findall(french)) == sorted(FIXED_PARTS.findall(english))


def test_translations_follow_french_typography(catalogue):
    # Templates do not escape a translation, so a straight quote could also end an attribute.
    slip = re.compile(r"""['"“”]| [:;?!»%](?!\()|« |[^\s][;?!»]""")
    french = [text for entry in catalogue for _, text in texts(entry)]

    assert [text for text in french if slip.search(re.sub("<[^>]+>", "", text))] == []


@pytest.mark.parametrize(
    ("english", "french"),
    [(r"\bratings?\b", r"\bcot[eé]"), (r"\bstandings\b", "classement"), (r"\bladder", "ligue")],
)
def test_a_thing_has_one_name_in_french(catalogue, english, french):
    pairs = [(ours.lower(), theirs.lower()) for entry in catalogue for ours, theirs in texts(entry)]

    assert [
        two for two in pairs if re.search(english, two[0]) and not re.search(french, two[1])
    ] == []


def test_classement_names_only_the_places_of_a_tournament(catalogue):
    named = [entry.msgid for entry in catalogue if "classement" in texts(entry)[0][1].lower()]

    assert [text for text in named if not re.search("standings|places", text.lower())] == []


def test_the_compiled_catalogue_is_up_to_date(catalogue):
    assert CATALOGUE.with_suffix(".mo").read_bytes() == catalogue.to_binary(), CURE


def test_an_update_keeps_translations_drops_stale_ones_and_lists_the_new(tmp_path):
    path = tmp_path / "django.po"
    path.write_text('msgid "Pit"\nmsgstr "Case"\n\nmsgid "Store"\nmsgstr "Grenier"\n')
    source = polib.pofile(
        'msgid "Pit"\nmsgstr ""\n\nmsgid "Seed"\nmsgid_plural "Seeds"\nmsgstr[0] ""\nmsgstr[1] ""\n'
    )

    assert [entry.msgid for entry in translations.update(path, source)] == ["Seed"]
    assert [entry.msgid for entry in polib.pofile(path)] == ["Pit", "Seed"]
    assert [entry.msgstr for entry in polib.mofile(path.with_suffix(".mo"))] == ["Case"]


def test_no_template_has_bare_words():
    marked = re.compile(
        r"\{% (blocktranslate|comment)\b.*?\{% end\1 %\}"
        r'|\{% block \w+_class %\}.*?\{% endblock %\}|data-(?!confirm)[\w-]+="[^"]*"'
        r"|\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}",
        re.DOTALL,
    )
    bare = {
        str(path.relative_to(TEMPLATES)): words
        for path in TEMPLATES.rglob("*.html")
        if (words := Words(marked.sub(" ", path.read_text())).found)
    }

    assert bare == {}


@pytest.fixture
def bracketed(monkeypatch):
    """Puts ⟦ ⟧ round whatever a catalogue, ours or a library's, has in French."""
    gettext, ngettext = DjangoTranslation.gettext, DjangoTranslation.ngettext

    def one(self, message):
        text = gettext(self, message)
        return f"⟦{text}⟧" if self._catalog.get(message) else text

    def many(self, singular, plural, number):
        text = ngettext(self, singular, plural, number)
        return f"⟦{text}⟧" if self._catalog.get((singular, 0)) else text

    monkeypatch.setattr(DjangoTranslation, "gettext", one)
    monkeypatch.setattr(DjangoTranslation, "ngettext", many)


def outside_brackets(html):
    found = True
    while found:
        html, found = re.subn("⟦[^⟦⟧]*⟧", " ", html)
    return html


def test_no_page_has_words_that_escape_translation(db, bracketed, settings):
    settings.LANGUAGE_CODE = "fr"
    world = build_world()
    # Names that are English words would hide those words.
    User.objects.update(username=F("pk"))
    Entry.objects.update(owner_name="")
    Worker.objects.update(name="1")
    Fault.objects.update(work="1")
    # What users typed, with the one word of the bots' source.
    names = {*WORD.findall(MARKUP), "py", "print", *LANGUAGES, *DIALECTS}
    # Time zones, addresses, and the names of house bots.
    identifiers = re.compile(
        r'<option value="\w+/[^<]*</option>|(?:http://)?testserver[\w/]*|house:\w+'
    )
    visitor, _, owner, organiser = world.people

    pages = {}
    for request, (_, _, owners_due, _), *_ in ROUTES:
        if re.match("GET /(?!api|admin)", request):
            answer = ask(world, request, *(owner if owners_due == OK else organiser))
            if answer.status_code == 302:
                answer = ask(world, request, *visitor)
            if answer.body and answer["Content-Type"].startswith("text/html"):
                pages[request] = identifiers.sub(" ", answer.body.decode())
    bare = {request: Words(outside_brackets(page)).found - names for request, page in pages.items()}

    assert "⟦Tournois⟧" in pages["GET /"] and "⟦Se connecter⟧" in pages["GET /account/login/"]
    assert {request: words for request, words in bare.items() if words} == {}


def test_the_browsers_language_is_followed_until_the_switch_is_used(db, client):
    def home(headers):
        return client.get("/", headers=headers).text

    assert "Tournaments" in home({"Accept-Language": "de"})
    assert '<html lang="fr"' in home(FRENCH) and "Tournois" in home(FRENCH)

    client.post("/language/", {"language": "en"})
    assert "Tournaments" in home(FRENCH)

    client.post("/language/", {"language": "fr"})
    assert "Tournois" in home({"Accept-Language": "en"})


def test_a_house_bot_is_described_in_french_but_an_authors_words_are_left(cast, client):
    house, mine = house_version("random", "awale").bot, cast.version().bot
    Bot.objects.filter(pk=mine.pk).update(description="Looks a few moves ahead")

    assert (
        "Joue n’importe quel coup légal."
        in client.get(house.get_absolute_url(), headers=FRENCH).text
    )
    assert "Looks a few moves ahead" in client.get(mine.get_absolute_url(), headers=FRENCH).text


@pytest.mark.parametrize(
    ("filename", "content", "refusal"),
    [
        ("bot.zip", b"PK\x03\x04 cut short", "L’archive zip est endommagée"),
        ("bot.exe", b"MZ\0\0", "n’est pas un type de fichier qui puisse servir de bot"),
    ],
)
def test_an_upload_is_refused_in_french(cast, client, filename, content, refusal):
    client.force_login(cast.owner)
    form = {"name": "Kora", "ruleset": "awale", "file": SimpleUploadedFile(filename, content)}

    assert refusal in client.post("/my-bots/upload/", form, headers=FRENCH).text


def test_a_formats_refusal_is_in_french(cast):
    with translation.override("fr"), pytest.raises(RefusedError, match="Avec 4 participants, le"):
        cast.tournament(4, format="swiss", rounds=3)
