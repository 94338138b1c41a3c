from typing import Any

from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from aloka.access import Visitor
from aloka.pages.bots.descriptions import language_title
from aloka.pages.common.club_field import add_club_field
from aloka.pages.common.name_fields import NameField, ruleset_field
from aloka_engines.dialects import DIALECTS, find_dialect
from aloka_sandbox.languages import LANGUAGES
from aloka_sandbox.languages.names import find_language
from aloka_sandbox.limits import MB, Limits
from aloka_sandbox.uploads import Upload
from aloka_tournaments.bots.managing import clean_bot_name
from aloka_tournaments.bots.similar_names import namesakes
from aloka_tournaments.bots.uploads import next_number
from aloka_tournaments.models.bots import NAME_LENGTH, NOTE_LENGTH
from aloka_tournaments.refusals import RefusedError

_DETECT = _("Detect it")


class NoteForm(forms.Form):
    # Its length is the service's to check, after it has tidied the spaces.
    note = forms.CharField(
        label=_("Note"),
        required=False,
        widget=forms.TextInput({"maxlength": NOTE_LENGTH, "autocomplete": "off"}),
        help_text=format_lazy(
            _("What changed, in up to {limit} characters. Whoever sees the bot can read it."),
            limit=NOTE_LENGTH,
        ),
    )


class UploadForm(NoteForm):
    file = forms.FileField(
        label=_("File"), error_messages={"required": _("Choose the file of your bot.")}
    )
    name = forms.CharField(
        label=_("Name"),
        max_length=NAME_LENGTH,
        help_text=_("The name of one of your bots adds a version to it."),
        widget=forms.TextInput({"list": "own-bots", "autocomplete": "off"}),
    )
    ruleset = ruleset_field(label=_("Ruleset"))
    language = NameField(
        find_language,
        label=_("Language"),
        required=False,
        choices=lambda: [("", _DETECT), *((name, language_title(name)) for name in LANGUAGES)],
    )
    entry = forms.CharField(
        label=_("Entry file"),
        required=False,
        max_length=1024,
        help_text=_("Where the program starts, such as src/main.py."),
    )
    dialect = NameField(
        find_dialect,
        label=_("Dialect"),
        required=False,
        choices={"": _DETECT} | {name: name for name in DIALECTS},
        help_text=_("For bots written for CodinGame or Aualé."),
    )
    candidate = forms.BooleanField(
        label=_("Keep it as a candidate, to test it first"),
        required=False,
        help_text=_("It joins no tournament or ladder until you make it active."),
    )
    meant = forms.CharField(label=_("Which do you mean?"), required=False, widget=forms.RadioSelect)

    def __init__(self, user: Visitor, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        add_club_field(self, user)

    def bot_name(self, owner_id: int) -> str | None:
        """None if the form must come back, to ask whether a bot of a similar name is meant."""
        try:
            name = clean_bot_name(self.cleaned_data["name"])
        except RefusedError:
            return str(self.cleaned_data["name"])  # The upload is refused, and counted as such.
        bots = namesakes(owner_id, self.cleaned_data["ruleset"], name)
        if not bots or any(bot.name == name for bot in bots):
            return name
        version_of = gettext("Version %(number)d of “%(name)s”")
        answers = {
            bot.name: version_of % {"number": next_number(bot), "name": bot.name} for bot in bots
        } | {name: gettext("A new bot, named “%(name)s”") % {"name": name}}
        self.fields["meant"].widget.choices = list(answers.items())
        if (meant := self.cleaned_data["meant"]) in answers:
            return str(meant)
        message = gettext("You already have a bot named “%(name)s”. Choose, and upload again.")
        self.add_error("meant", message % {"name": bots[0].name})
        return None

    def upload(self) -> Upload:
        given = self.cleaned_data
        language, entry, dialect = (given[key] or None for key in ("language", "entry", "dialect"))
        # One byte more than the limit is enough for the service to refuse it.
        content = given["file"].read(Limits.from_environment().upload_mb * MB + 1)
        return Upload(given["file"].name, content, language, entry, dialect)

    @property
    def has_hints(self) -> bool:
        return any(self[name].value() for name in ("language", "entry", "dialect"))


def too_large(limit_mb: int) -> str:
    return gettext("An upload may be at most %(limit)d MB.") % {"limit": limit_mb}


class BotForm(forms.Form):
    name = forms.CharField(label=_("Name"), max_length=NAME_LENGTH)
    # Its length is the service's to check: a browser sends each line break as two characters.
    description = forms.CharField(
        label=_("Description"),
        required=False,
        widget=forms.Textarea({"rows": 3, "maxlength": 500}),
        help_text=_("Shown on its page."),
    )
    is_source_open = forms.BooleanField(
        label=_("Open the source"),
        required=False,
        help_text=_("Anyone may then download every working version, old ones too."),
    )
