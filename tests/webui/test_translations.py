"""English and French. `make translations` brings the catalogue up to date."""

import gettext
import re
import shutil
from html.parser import HTMLParser
from pathlib import Path

from babel.messages.pofile import read_po
from django.core.management import call_command
from django.urls import resolve

import webui
from tests.support.programs import require
from webui.leagues.members import leaving
from webui.leagues.schedule import rulings, undoing

SITE = Path(webui.__file__).parent
CATALOGUE = Path("locale/fr/LC_MESSAGES/django.po")
ENGLISH_WORD = re.compile(r"(?i)\b(the|an|and|is|are|has|no|not|of|to|in|for|with|by|it|your?)\b")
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


class Page(HTMLParser):
    """What a reader is shown or told, apart from code and what is marked as English."""

    def __init__(self, markup):
        super().__init__()
        self.texts, self.links, self._skipped = set(), [], []
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        is_apart = tag in ("script", "style", "pre", "code") or given.get("lang") == "en"
        if (is_apart and not self._skipped) or tag in self._skipped:
            self._skipped.append(tag)
        if tag == "a" and given.get("href", "").startswith("/"):
            self.links.append(given["href"].partition("#")[0])
        for name in ("aria-label", "title", "placeholder", "alt"):
            self.handle_data(given.get(name) or "")

    def handle_endtag(self, tag):
        if tag in self._skipped:
            self._skipped.pop()

    def handle_data(self, text):
        if not self._skipped:
            self.texts.add(" ".join(text.split()))


def test_no_page_that_a_link_leads_to_keeps_an_english_sentence_in_french(room, client):
    league = room.league({"Greedy": "greedy"})
    room.enter(organiser := room.user("organiser", is_organiser=True), "Heron", league)
    room.play(league)
    client.force_login(organiser)
    client.post("/leagues/cup/pause/")
    paths, seen, left_in_english = ["/"], set(), set()
    for path in paths:
        route = resolve(path.partition("?")[0]).route
        if route in seen or path.startswith("/api/"):
            continue
        seen.add(route)
        english = client.get(path)
        if english["Content-Type"].startswith("text/html"):
            page, french = Page(english.text), Page(client.get(path, headers=FRENCH).text)
            paths += page.links
            same = page.texts & french.texts
            left_in_english |= {(path, text) for text in same if ENGLISH_WORD.search(text)}
    assert len(seen) > 20
    assert left_in_english == set()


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


def test_the_record_previews_pause_reasons_and_refusals_are_whole_in_french(room, course):
    league = course.tournament("round-robin", ["Ann", "Bo", "Cy"])
    course.switch("Cy", on=False)
    room.play(league)
    rulings.replay(match := course.match(league, "Cy"), course.teacher, "Appel")
    room.play(league)
    rulings.disqualify(league.entries.get(bot__name="Bo"), course.teacher, "Copie")
    undoing.undo(league.rulings.latest("pk"), course.teacher, "Erreur")
    leaving.remove_member(course.member("Ann"), course.teacher)
    course.edit(league, description="Bravo", grace="1s")
    paths = [
        "/leagues/cup/record/",
        "/leagues/practice/record/",
        "/leagues/cup/organise/",
        "/leagues/cup/matches/",
        f"/leagues/cup/record/{league.rulings.get(kind='replay').pk}/undo/",
        f"/matches/{match.replays.get().pk}/",
        f"/matches/{match.pk}/void/",
        f"/bots/{course.bots['Cy'].pk}/",
    ]
    pages = [course.browser.get(path, headers=FRENCH) for path in paths]
    course.browser.force_login(course.users["Bo"])
    pages.append(course.browser.get("/leagues/cup/organise/", headers=FRENCH))
    assert [page.status_code for page in pages] == [200] * len(paths) + [403]
    texts = {text for page in pages for text in Page(page.text).texts}
    assert {text for text in texts if ENGLISH_WORD.search(text)} == set()
    assert "Décision défaite\xa0: Disqualification de Bo" in pages[0].text
