"""A league file as a form. What is typed goes through the same checks as a file."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.forms import BoundField
from django.http import QueryDict

from arena.games import GAMES
from webui.accounts.models import User
from webui.leagues.applying import apply_spec
from webui.leagues.locks import changing_leagues
from webui.leagues.models import League
from webui.leagues.spec import LeagueSpec, ListedBot, SpecError, read_spec

_SECTIONS = {
    "The league": "name slug description game format players teams access opens closes",
    "Matches": "games_per_match move_time bank match_time",
    "For a ladder": "precision matches_per_version versions_per_day lost_connections_per_day",
    "For a tournament": "start wait_between_rounds rounds grace seed_from qualifiers",
    "Your own bots": "bots",
}
_REFERENCE = "(reference)"


def _text(help_text: str, label: str | None = None) -> forms.CharField:
    return forms.CharField(required=False, help_text=help_text, label=label)


def _number(help_text: str, label: str | None = None) -> forms.IntegerField:
    return forms.IntegerField(required=False, help_text=help_text, label=label)


def _moment(help_text: str) -> forms.DateTimeField:
    widget = forms.DateTimeInput({"type": "datetime-local", "step": 1}, "%Y-%m-%dT%H:%M:%S")
    return forms.DateTimeField(required=False, widget=widget, help_text=help_text)


class LeagueForm(forms.Form):
    name = forms.CharField()
    slug = _text("Its web address. By default, made from the name.")
    description = forms.CharField(required=False, widget=forms.Textarea({"rows": 2}))
    game = forms.ChoiceField(choices=[(game.id, game.name) for game in GAMES.values()])
    format = forms.ChoiceField(choices=League.Format.choices)
    players = _number("Seats at a table: 2, or 4 in teams.")
    teams = forms.BooleanField(required=False, help_text="Each bot plays both seats of a team.")
    access = forms.ChoiceField(
        choices=League.Access.choices,
        help_text="By invitation, only the roster may enter. Private, only the roster may look.",
    )
    opens = _moment("In UTC. A tournament closes its entries and starts then.")
    closes = _moment("In UTC. No match starts after it.")

    games_per_match = _number("32, or 256 in a knockout.")
    move_time = _text("For each decision: 200ms.")
    bank = _text("For overruns, in each match: 10s.")
    match_time = _text("After this a bot’s move time drops to a tenth: 10m.")

    precision = _number("A version rests once its interval is within this many points: 25.")
    matches_per_version = _number("Or once it has played this many: 100.")
    versions_per_day = _number("New versions rated for each bot: 10.")
    lost_connections_per_day = _number("Matches voided for each bot that lost its connection: 0.")

    start = forms.ChoiceField(choices=League.Start.choices, label="It starts")
    wait_between_rounds = forms.BooleanField(required=False, help_text="You start each round.")
    rounds = _number("Swiss rounds, or times through a round robin or a gauntlet.")
    grace = _text("How long it waits for an absent bot: 5m.")
    seed_from = _text("The slug of a ladder whose leaders are entered and seeded.")
    qualifiers = _number("How many of them. By default, all.")

    bots = forms.CharField(
        required=False,
        widget=forms.Textarea({"rows": 4, "placeholder": "Greedy = greedy\nHeron = heron:50051"}),
        help_text="One to a line: a name, =, and a house bot (random, greedy, search) or an "
        f"endpoint. In a gauntlet, end a line with {_REFERENCE}.",
    )

    def __init__(self, league: League | None, data: QueryDict | None) -> None:
        super().__init__(data, initial=_initial(league) if league else {})
        self._is_new = league is None
        self.fields["slug"].disabled = not self._is_new

    def sections(self) -> Iterator[tuple[str, list[BoundField]]]:
        return ((title, [self[key] for key in keys.split()]) for title, keys in _SECTIONS.items())

    def apply(self, by: User) -> League | None:
        """None, with the error on its field, if the settings are refused."""
        settings = {k: v for k, v in self.cleaned_data.items() if v is not None and v != ""}
        try:
            spec = read_spec(settings | {"bots": list(_read_bots(settings.get("bots", "")))})
            with changing_leagues():
                if self._is_new and League.objects.filter(slug=spec.slug).exists():
                    raise SpecError(("slug",), f"a league has the slug {spec.slug}: choose another")
                return apply_spec(spec, by).league
        except SpecError as error:
            self.add_error(str(error.place[0]), str(error))
            return None


def _initial(league: League) -> dict[str, Any]:
    spec = LeagueSpec.of(league)
    bots = "\n".join(map(_bot_line, spec.bots))
    return spec.model_dump(mode="json") | {"opens": spec.opens, "closes": spec.closes, "bots": bots}


def _bot_line(bot: ListedBot) -> str:
    return f"{bot.name} = {bot.house or bot.endpoint}" + f" {_REFERENCE}" * bot.reference


def _read_bots(text: str) -> Iterator[dict[str, object]]:
    for line in filter(str.strip, text.splitlines()):
        name, equals, rest = line.rpartition("=")
        where = rest.strip().lower().removesuffix(_REFERENCE).strip()
        if not equals:
            raise SpecError(("bots",), "a line has no =: write it like Heron = heron:50051")
        kind = "endpoint" if ":" in where or "." in where else "house"
        yield {"name": name, kind: where, "reference": _REFERENCE in rest.lower()}
