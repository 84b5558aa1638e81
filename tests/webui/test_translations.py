"""English and French. `make translations` brings the catalogue up to date."""

import ast
import gettext
import re
import shutil
from pathlib import Path

import pytest
from babel.messages.pofile import read_po
from django.core.management import call_command
from django.utils import translation

import webui
from tests.support.programs import require
from webui import phrasebook

SITE = Path(webui.__file__).parent
CATALOGUE = Path("locale/fr/LC_MESSAGES/django.po")
APPS = ("accounts", "guards", "leagues", "pages", "play", "views")
FRENCH = {"Accept-Language": "fr-CA,fr;q=0.9,en;q=0.5"}


def messages(site):
    with (site / CATALOGUE).open("rb") as file:
        return {(message.context, message.id): message for message in read_po(file) if message.id}


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def test_the_catalogue_has_exactly_the_texts_of_the_source(tmp_path, monkeypatch, settings):
    require("xgettext")
    copy = shutil.copytree(SITE, tmp_path / "webui", ignore=shutil.ignore_patterns("__pycache__"))
    monkeypatch.chdir(copy)
    settings.LOCALE_PATHS = []
    call_command("makemessages", locale=["fr"], verbosity=0)
    assert set(messages(copy)) == set(messages(SITE))


def test_every_text_is_translated_with_its_gaps_and_its_markup():
    def skeleton(text):
        return sorted(re.findall(r"%\(\w+\)\w|%%|\{\w+\}|<[^>]+>", text))

    for message in messages(SITE).values():
        assert not message.fuzzy, message.id
        assert all(forms(message.string)), message.id
        assert skeleton(forms(message.string)[-1]) == skeleton(forms(message.id)[-1]), message.id


def test_the_compiled_catalogue_is_not_stale():
    with (SITE / CATALOGUE.with_suffix(".mo")).open("rb") as file:
        compiled = gettext.GNUTranslations(file)
    for (context, text), message in messages(SITE).items():
        if message.pluralizable:
            assert [compiled.ngettext(*text, count) for count in (1, 2)] == list(message.string)
        else:
            found = compiled.pgettext(context, text) if context else compiled.gettext(text)
            assert found == message.string


def test_no_template_has_words_that_are_not_marked_for_translation():
    marked = r"{% blocktranslate.*?endblocktranslate %}|<(pre|code)\b.*?</\1>|{%.*?%}|{{.*?}}"
    unmarked = set()
    for template in SITE.rglob("*.html"):
        markup = re.sub(marked, "", template.read_text(), flags=re.S)
        labels = re.findall(r'(?:aria-label|title|placeholder|alt)="([^"]*)"', markup)
        unmarked |= {
            *re.findall(r"[^\W\d]{2,}", " ".join([re.sub("<[^>]*>", " ", markup), *labels]))
        }
    assert unmarked == {"API", "Arena", "Card", "ms"}


def test_no_refusal_that_a_page_shows_is_left_unmarked():
    refusals = ("InputError", "SpecError", "PermissionDenied", "reporting", "messages.success")
    # Only the commands and the API read a league file.
    files = [f for f in SITE.rglob("*.py") if f.parent.name in APPS and f.stem != "league_file"]
    calls = [
        node
        for file in files
        for node in ast.walk(ast.parse(file.read_text()))
        if isinstance(node, ast.Call) and ast.unparse(node.func) in refusals
    ]
    bare = [call for call in calls if isinstance(call.args[-1], ast.Constant | ast.JoinedStr)]
    assert calls
    assert [ast.unparse(call) for call in bare] == []


def test_every_phrase_of_the_phrasebook_is_still_written_somewhere():
    packages = [SITE, SITE.with_name("arena"), SITE.with_name("workers")]
    files = [f for package in packages for f in package.rglob("*.py") if f.stem != "phrasebook"]
    nodes = [node for file in files for node in ast.walk(ast.parse(file.read_text()))]
    written = "\n".join(str(node.value) for node in nodes if isinstance(node, ast.Constant))
    for phrase in phrasebook.PHRASES:
        # These words are filled in from elsewhere.
        fixed = re.sub(r"match(?= %)|(?<=for the )(house bots|gateway)", "%(gap)s", phrase)
        for words in phrasebook.GAP.split(fixed)[::2]:
            assert words.strip(" .") in written, phrase


@pytest.mark.parametrize(
    ("action", "french"),
    [
        ("Disqualified 100%(x)s", "Disqualification de 100%(x)s"),
        ("Changed bank, added A, B", "Modification de bank, ajout de A, B"),
        ("Something new", "Something new"),
    ],
)
def test_the_record_is_kept_in_english_and_read_in_french(action, french):
    assert phrasebook.translated_action(action) == action
    with translation.override("fr"):
        assert phrasebook.translated_action(action) == french


def test_pages_moves_cards_and_refusals_follow_the_browser(room, client, dead_bot):
    league = room.league({"Greedy": "greedy"})
    bot = room.enter(author := room.user("author"), "Heron", league)
    bot.script.answer = lambda request, context: []
    room.play(league)
    game = f"{league.matches.first().get_absolute_url()}games/1/"
    assert '<html lang="en-gb">' in client.get(game, headers={"Accept-Language": "de"}).text
    replay = client.get(game, headers=FRENCH).context["replay"]
    assert [replay["words"][f"index{rank}"] for rank in "JQK"] == ["V", "D", "R"]
    assert (
        "déclare forfait. Pas de réponse" in client.get(f"{game}transcript/", headers=FRENCH).text
    )
    client.force_login(author)
    for endpoint, refusal in [(dead_bot.endpoint, "est injoignable"), ("heron", "pas de port")]:
        moved = client.post(f"/bots/{bot.pk}/endpoint/", {"endpoint": endpoint}, headers=FRENCH)
        assert refusal in client.get(moved.url, headers=FRENCH).text
    left = client.post(f"/bots/{bot.pk}/leave/", headers=FRENCH)
    assert "vous en êtes le seul propriétaire" in client.get(left.url, headers=FRENCH).text
