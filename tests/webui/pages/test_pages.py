import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils.html import escape

from webui.leagues.config.league_file import LeagueFile
from webui.leagues.config.spec import LeagueSpec
from webui.leagues.members import roster
from webui.leagues.members.access import admits
from webui.leagues.models import League

FORM = {"name": "Cup", "game": "cassino", "format": "gauntlet", "access": "open", "start": "manual"}


@pytest.fixture
def organiser(room, client):
    client.force_login(room.user("organiser", is_organiser=True))
    return client


@pytest.mark.parametrize("name", ["a/b%2F", "🐸", "</script><img src=x>", "=cmd|'x'", "{{ 7*7 }}"])
def test_a_name_stays_text_on_every_page_and_the_bot_can_be_retired(room, client, name):
    league = room.league({"Greedy": "greedy"}, name=name, slug="cup", description=name)
    bot = room.enter(author := room.user("author"), name, league)
    room.play(league)
    client.force_login(author)
    match = league.matches.first().get_absolute_url()
    pages = [
        "/",
        "/account/",
        "/leagues/cup/",
        "/leagues/cup/matches/",
        "/leagues/cup/head-to-head/",
    ]
    for path in [*pages, bot.get_absolute_url(), match, f"{match}games/1/"]:
        text = client.get(path).text
        assert escape(name) in text, path
        assert "<img src=x" not in text, path
    assert "Retired" in client.post(f"/bots/{bot.pk}/retire/", follow=True).text


def test_the_form_and_the_file_make_the_same_league(organiser):
    bots = "A = B = greedy (Reference)\n\nHeron = GRPC://heron:50051"
    typed = FORM | {"bots": bots, "move_time": "1s", "closes": "2999-01-01T12:00:00"}
    assert organiser.post("/new-league/", typed).status_code == 302
    file = b"""name = "Cup"\ngame = "cassino"\nformat = "gauntlet"\nstart = "manual"
        move_time = "1s"\ncloses = 2999-01-01T12:00:00Z
        bots = [{name = "A = B", house = "greedy", reference = true},
                {name = "Heron", endpoint = "heron:50051"}]"""
    assert LeagueFile("cup.toml", file).apply().changes == []


def test_a_deadline_is_typed_and_shown_in_the_arenas_time_zone(organiser, settings):
    settings.LOCAL_TIME_ZONE = "Europe/Paris"
    assert "In Europe/Paris time." in organiser.get("/new-league/").text
    organiser.post("/new-league/", FORM | {"format": "swiss", "opens": "2030-07-01T18:00:00"})
    assert organiser.get("/api/v1/leagues/cup").json()["opens"] == "2030-07-01T16:00:00Z"
    assert "It opens on 1 July 2030, 18:00 CEST." in organiser.get("/leagues/cup/").text
    assert 'value="2030-07-01T18:00:00"' in organiser.get("/leagues/cup/settings/").text


def test_a_member_is_corrected_and_then_taken_off_the_roster(room, organiser):
    league = room.league(access="private")
    roster.import_roster(league, b"name,id,pseudonym\nAnn Mispelt,1,Fox\nBo,2,Owl")
    ann, bo = league.members.all()
    roster.join(user := room.user("ann"), roster.link_token(ann))
    page, typed = f"/leagues/cup/roster/{ann.pk}/", {"name": "Ann <b>", "identifier": "1"}
    assert "is taken" in organiser.post(page, typed | {"pseudonym": "owl"}).text
    assert "Ann &lt;b&gt;" in organiser.post(page, typed | {"pseudonym": "Elk"}, follow=True).text
    assert admits(league, user)
    organiser.post(f"{page}remove/")
    assert list(league.members.all()) == [bo]
    assert not admits(league, user)
    assert "Took Elk off the roster" in organiser.get("/leagues/cup/record/").text


def test_saving_the_settings_as_they_are_shown_changes_nothing(room, organiser, dead_bot):
    bots = {"Reference": "greedy", "Heron": dead_bot}
    league = room.league(
        bots, format="gauntlet", description="Two\nlines", opens="2020-01-01T00:00Z"
    )
    shown = organiser.get("/leagues/cup/settings/").context["form"]
    typed = {field.name: field.value() for field in shown if field.value() not in (None, False)}
    typed["description"] = typed["description"].replace("\n", "\r\n")
    assert organiser.post("/leagues/cup/settings/", typed).status_code == 302
    assert not league.rulings.exists()


def test_the_form_has_a_field_for_every_key_of_a_file(organiser):
    form = organiser.get("/new-league/").context["form"]
    shown = {field.name for _, fields in form.sections() for field in fields}
    shown |= {field.name for field in form.course_fields()}
    assert shown == {*LeagueSpec.model_fields, "code", "margin"}


def test_a_mistake_in_the_form_is_shown_on_its_field_and_nothing_typed_is_lost(room, organiser):
    response = organiser.post("/new-league/", FORM | {"format": "swiss", "grace": "5 minuts"})
    assert "did you mean" in response.context["form"].errors["grace"][0]
    assert 'value="5 minuts"' in response.text
    room.league()
    response = organiser.post("/new-league/", FORM | {"format": "swiss"})
    assert "choose another" in response.context["form"].errors["slug"][0]
    assert League.objects.get().format == "ladder"


def test_a_member_joins_by_a_link_and_is_shown_only_by_a_pseudonym(room, organiser):
    league = room.league({"Greedy": "greedy"}, access="invitation")
    file = SimpleUploadedFile("roster.csv", b"name,pseudonym\nReal Name,Red Kite")
    shown = {"people": organiser.post("/leagues/cup/roster/", {"file": file}).context["people"]}
    assert "Added 1 member" in organiser.post("/leagues/cup/roster/", shown, follow=True).text
    student = type(organiser)()
    account = {
        "username": "real.name",
        "password1": "a long password",
        "password2": "a long password",
    }
    student.post(f"/join/{roster.link_token(league.members.get())}/", account)
    room.enter(league.members.get().user, "Heron", league)
    room.play(league)
    public = type(organiser)().get("/leagues/cup/").text
    assert "Red Kite" in public
    assert "real" not in public.lower()


def test_an_owner_reads_why_the_bot_is_paused_and_what_it_was_charged(room, client):
    league = room.league({"Greedy": "greedy"})
    bot = room.enter(author := room.user("author"), "Heron", league)
    bot.script.answer = lambda request, context: []
    room.play(league)
    bot.served.stop()
    room.probe(bot)
    client.force_login(author)
    text = client.get(bot.get_absolute_url()).text
    assert "cannot be reached: start the bot" in text
    assert "it gave no answer" in text
    assert f"{bot.participations.last().seconds:.2f} s" in text


@pytest.mark.parametrize(
    ("form", "stated"),
    [
        ("round-robin", "then score, then seed"),
        ("swiss", "opponents’ points"),
        ("knockout", "plays on"),
    ],
)
def test_a_leagues_page_states_its_tie_breaks(room, client, form, stated):
    room.league(format=form, teams=True)
    text = client.get("/leagues/cup/").text
    assert stated in text
    assert "pooling the two hands" in text


def test_a_cell_of_the_head_to_head_table_leads_to_those_two_bots_matches(room, client):
    league = room.league({"A": "random", "B": "random", "C": "greedy"}, format="round-robin")
    room.play(league)
    first, second, _ = (row.bot_id for row in league.standings.all())
    link = f"/leagues/cup/matches/?bot={first}&bot={second}"
    assert escape(link) in client.get("/leagues/cup/head-to-head/").text
    (match,) = client.get(link).context["page"].items
    assert {seat.bot_id for seat in match.participations.all()} == {first, second}


def test_a_refused_submission_gives_the_reason_and_keeps_what_was_typed(room, client, dead_bot):
    room.league()
    client.force_login(room.user("author"))
    typed = {"name": "Heron", "endpoint": dead_bot.endpoint, "leagues": ["cup"]}
    text = client.post("/submit/", typed).text
    assert "cannot be reached" in text
    assert f'value="{dead_bot.endpoint}"' in text


def test_the_organiser_sees_a_bots_owners_by_their_names_on_the_roster(room, organiser):
    league = room.league()
    roster.import_roster(league, b"name\nReal Name")
    roster.join(member := room.user("xx42"), roster.link_token(league.roster.get()))
    room.enter(member, "Heron", league)
    room.enter(room.user("visitor"), "Otter", league)
    entries = organiser.get("/leagues/cup/organise/").context["entries"]
    assert [entry["owners"] for entry in entries] == [["Real Name"], ["visitor"]]


def test_entering_a_league_offers_the_bots_that_the_author_has(room, client):
    bot = room.enter(author := room.user("author"), "Heron", room.league())
    room.league(name="Other")
    room.league(name="Hidden", access="private")
    client.force_login(author)
    button = f'formaction="/bots/{bot.pk}/enter/"'
    offered = [
        button in client.get(f"/submit/?league={s}").text for s in ("other", "cup", "hidden")
    ]
    assert offered == [True, False, False]
