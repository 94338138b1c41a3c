"""Bring each language's catalogue up to date with the source, and compile it.

Django's `makemessages` writes beside the templates, does not know `N_`, and dates what it makes.
"""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import polib
from django.utils.translation.template import templatize

CHECKOUT = Path(__file__).resolve().parents[1]
LOCALES = CHECKOUT / "platform" / "aloka" / "locale"
_PACKAGES = ("platform", "tournaments", "sandbox", "engines")
_TEMPLATE_SUFFIXES = (".html", ".txt")
# Beyond those that xgettext knows for Python.
_KEYWORDS = (
    "N_",
    "gettext_lazy",
    "gettext_noop",
    "ngettext_lazy:1,2",
    "pgettext:1c,2",
    "pgettext_lazy:1c,2",
    "npgettext:1c,2,3",
    "npgettext_lazy:1c,2,3",
)


def catalogue_paths() -> list[Path]:
    return sorted(LOCALES.glob("*/LC_MESSAGES/django.po"))


def extract() -> polib.POFile:
    """Every message that the source marks, untranslated, in the order of the files."""
    paths = sorted(
        path.relative_to(CHECKOUT)
        for package in _PACKAGES
        for path in (CHECKOUT / package).rglob("*")
        if path.suffix in (".py", *_TEMPLATE_SUFFIXES)
    )
    with tempfile.TemporaryDirectory() as folder:
        for path in paths:
            text = (CHECKOUT / path).read_text(encoding="utf-8")
            if path.suffix in _TEMPLATE_SUFFIXES:
                text = templatize(text, origin=str(path))
            copy = Path(folder, path)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_text(text, encoding="utf-8")
        options = ["--language=Python", "--from-code=UTF-8", "--add-comments=Translators"]
        options += ["--add-location=file", "--output=-"]
        options += [f"--keyword={keyword}" for keyword in _KEYWORDS]
        messages = subprocess.check_output(["xgettext", *options, *paths], cwd=folder)
    return polib.pofile(messages.decode())


def update(path: Path, messages: polib.POFile) -> list[polib.POEntry]:
    """Rewrite a catalogue and its compiled copy. Returns what is left to translate."""
    old = polib.pofile(path)
    known = {entry.msgid_with_context: entry for entry in old}
    # One line a message, so that a search finds a whole sentence.
    new = polib.POFile(wrapwidth=0)
    new.header, new.metadata = old.header, old.metadata
    for message in messages:
        entry = known.get(message.msgid_with_context, polib.POEntry())
        if entry.msgid_plural != message.msgid_plural:
            entry = polib.POEntry(msgstr_plural=dict(message.msgstr_plural))
        entry.msgctxt, entry.msgid = message.msgctxt, message.msgid
        entry.msgid_plural, entry.obsolete = message.msgid_plural, False
        entry.comment, entry.occurrences = message.comment, message.occurrences
        entry.flags = (["fuzzy"] if entry.fuzzy else []) + message.flags
        new.append(entry)
    new.save(path, newline="\n")
    new.save_as_mofile(path.with_suffix(".mo"))
    return [entry for entry in new if not entry.translated()]


def main() -> None:
    argparse.ArgumentParser(description=__doc__.splitlines()[0]).parse_args()
    if not shutil.which("xgettext"):
        sys.exit("Extracting messages needs xgettext: apt install gettext")
    messages, is_complete = extract(), True
    for path in catalogue_paths():
        missing = update(path, messages)
        print(f"{path.relative_to(CHECKOUT)}: {len(missing)} of {len(messages)} to translate")
        for entry in missing:
            print(f"  {entry.msgid}")
        is_complete &= not missing
    sys.exit(0 if is_complete else 1)


if __name__ == "__main__":
    main()
