"""A league file as a form. What is typed goes through the same checks as a file."""

import re
from collections.abc import Collection, Iterator
from datetime import datetime, timedelta
from pathlib import PurePath
from typing import TYPE_CHECKING, Any

import django.conf
from django import forms
from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet
from django.forms import BoundField
from django.http import QueryDict
from django.utils import timezone
from django.utils.datastructures import MultiValueDict
from django.utils.text import format_lazy
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from arena.errors import InputError
from arena.folders.packing import Packed, pack_file
from arena.games import GAMES
from webui.accounts.models import User
from webui.leagues.config.applying import Applied, apply_spec, private_source
from webui.leagues.config.estimate import WANTED_MARGIN, marking_estimate
from webui.leagues.config.spec import LeagueSpec, ListedBot, SpecError, read_spec
from webui.leagues.locks import changing_leagues
from webui.leagues.models import League
from webui.pages.forms import moment_field
from webui.wording import translated

if TYPE_CHECKING:
    from django_stubs_ext import StrPromise

_SECTIONS = {
    _("The league"): "name slug description game format players teams",
    _("Who and when"): "access entries roster_from opens closes",
    _("Matches"): "games_per_match deals move_time bank match_time",
    _("For a ladder"): "precision matches_per_version versions_per_day lost_connections_per_day",
    _("For a tournament"): "start wait_between_rounds rounds grace seed_from qualifiers",
    _("Your own bots"): "bots code",
}
JUST_NOW = timedelta(minutes=10)
_FOR_A_COURSE = "instructions hide_marks hold_marks max_owners margin"
_MARK = re.compile(r"(?i)\((?:(reference|secret)|(worth|needs) ([^()% ]{1,30}) ?(%)?)\)\Z")
_MARKS = {"reference": "(reference)", "secret": "(secret)"}


def _text(label: "StrPromise", help_text: "StrPromise") -> forms.CharField:
    return forms.CharField(required=False, help_text=help_text, label=label)


def _league(label: "StrPromise", help_text: "StrPromise") -> forms.CharField:
    return forms.CharField(required=False, help_text=help_text, label=label, widget=forms.Select)


def _number(label: "StrPromise", help_text: "StrPromise") -> forms.IntegerField:
    return forms.IntegerField(required=False, help_text=help_text, label=label)


class LeagueForm(forms.Form):
    name = forms.CharField(label=_("Name"))
    slug = _text(_("Slug"), _("Its web address. By default, made from the name."))
    description = forms.CharField(
        label=_("Description"), required=False, widget=forms.Textarea({"rows": 2})
    )
    game = forms.ChoiceField(
        label=pgettext_lazy("a set of rules", "Game"),
        choices=lambda: [(game.id, _(game.name)) for game in GAMES.values()],
    )
    format = forms.ChoiceField(label=_("Format"), choices=League.Format.choices)
    players = _number(_("Players"), _("Seats at a table: 2, or 4 in teams."))
    teams = forms.BooleanField(
        label=_("Teams"), required=False, help_text=_("Each bot plays both seats of a team.")
    )
    access = forms.ChoiceField(
        label=_("Access"),
        choices=League.Access.choices,
        help_text=_("By invitation, only the roster may enter. Private, only the roster may look."),
    )
    entries = forms.ChoiceField(
        label=_("Entries"),
        choices=League.Entries.choices,
        required=False,
        help_text=_("An uploaded bot plays while its author’s machine is off."),
    )
    roster_from = _league(
        _("Roster from"), _("A league whose roster it shares. Nobody joins twice.")
    )
    opens = moment_field(
        _("Opening, or deadline"),
        _("In {zone} time. A tournament closes its entries and starts then: it is the deadline."),
    )
    closes = moment_field(_("Closes"), _("In {zone} time. No match starts after it."))

    games_per_match = _number(_("Games per match"), _("32, or 256 in a knockout."))
    deals = forms.ChoiceField(
        label=_("Deals"),
        choices=League.Deals.choices,
        required=False,
        help_text=_(
            "The same deals need uploaded bots. In a gauntlet every entrant then gets them, "
            "and the matches are sealed until you release them."
        ),
    )
    move_time = _text(_("Move time"), _("For each decision: 200ms."))
    bank = _text(_("Bank"), _("For overruns, in each match: 10s."))
    match_time = _text(
        _("Match time"), _("By default 10m. After that, a bot gets a tenth of its move time.")
    )

    precision = _number(
        _("Precision"), _("A version rests once its interval is within this many points: 25.")
    )
    matches_per_version = _number(
        _("Matches per version"), _("Or once it has played this many: 100.")
    )
    versions_per_day = _number(_("Versions per day"), _("New versions rated for each bot: 10."))
    lost_connections_per_day = _number(
        _("Lost connections per day"), _("Matches voided for each bot that lost its connection: 0.")
    )

    start = forms.ChoiceField(choices=League.Start.choices, label=_("It starts"))
    wait_between_rounds = forms.BooleanField(
        label=_("Wait between rounds"), required=False, help_text=_("You start each round.")
    )
    rounds = _number(_("Rounds"), _("Swiss rounds, or times through a round robin or a gauntlet."))
    grace = _text(_("Grace"), _("How long it waits for an absent bot: 5m."))
    seed_from = _league(_("Seed from"), _("A ladder whose leaders are entered and seeded."))
    qualifiers = _number(_("Qualifiers"), _("How many of them. By default, all."))

    bots = forms.CharField(
        label=_("Bots"),
        required=False,
        widget=forms.Textarea({"rows": 4, "placeholder": "Greedy = greedy\nHeron = heron:50051"}),
        help_text=format_lazy(
            _(
                "One to a line: a name, =, and a house bot (random, greedy, search, expert) or an "
                "endpoint. In a gauntlet, end a line with {reference}, and with {secret} if "
                "nobody may challenge that bot before the release. With {weights}, a score of "
                "0.45 against it earns 30 points."
            ),
            weights="(worth 30) (needs 0.45)",
            **_MARKS,
        ),
    )

    code = forms.FileField(
        label=_("Code"),
        required=False,
        widget=forms.FileInput({"accept": ".py,.zip"}),
        help_text=_("A .py file or a ZIP, for us to run. Name it in a line: Mine = mine.zip."),
    )

    instructions = forms.CharField(
        label=_("Instructions"),
        required=False,
        widget=forms.Textarea({"rows": 8}),
        help_text=_(
            "In Markdown. A gauntlet of uploaded bots shows them on its assignment’s page."
        ),
    )
    hide_marks = forms.BooleanField(
        label=_("Hide marks"), required=False, help_text=_("Each person sees only their own.")
    )
    hold_marks = forms.BooleanField(
        label=_("Hold marks back"), required=False, help_text=_("Until you release them.")
    )
    max_owners = _number(_("Owners of a bot"), _("At most. With 1, even groups work alone."))
    margin = forms.FloatField(
        label=_("Wanted precision"),
        required=False,
        min_value=0.5,
        max_value=50,
        help_text=_("Of a score, in points out of 100: 5. It is only for the estimate."),
    )

    warned = forms.BooleanField(required=False, widget=forms.HiddenInput)
    """Whether they have been told that it would show a private league's bots."""

    def __init__(
        self,
        league: League | None,
        data: QueryDict | None,
        files: "MultiValueDict[str, UploadedFile[bytes]]",
        others: QuerySet[League],
        final_of: League | None = None,
    ) -> None:
        """`others` are the leagues that it may name."""
        initial = _initial(league) if league else _final(final_of) if final_of else {}
        super().__init__(data.copy() if data else None, files or None, initial=initial)
        self._paths = set(league.listed_bots.values_list("path", flat=True)) if league else set()
        self._league, self._is_new = league, league is None
        self.fields["slug"].disabled = not self._is_new
        others = others.exclude(pk=league.pk) if league else others
        ladders = others.filter(format=League.Format.LADDER)
        for key, leagues in [("roster_from", others), ("seed_from", ladders)]:
            choices = {"": "–", **dict(leagues.values_list("slug", "name"))}
            # An organiser may have named a league that its staff do not manage.
            choices.setdefault(own := initial.get(key) or "", own)
            self.fields[key].widget.choices = choices.items()

    def clean_closes(self) -> datetime | None:
        closes: datetime | None = self.cleaned_data["closes"]
        if closes and "closes" in self.changed_data and closes < timezone.now() - JUST_NOW:
            problem = gettext("that has passed: give a later time, or the present one to close now")
            raise forms.ValidationError(problem)
        return closes

    def _in_its_own_words(self, problem: str) -> str:
        """The checks name a file's keys, which a form has labels for."""
        labels = {key: field.label for key, field in self.fields.items() if "_" in key}
        return re.sub(
            r"\w+", lambda word: f"“{labels[word[0]]}”" if word[0] in labels else word[0], problem
        )

    def sections(self) -> Iterator[tuple["StrPromise", list[BoundField]]]:
        return ((title, [self[key] for key in keys.split()]) for title, keys in _SECTIONS.items())

    def course_fields(self) -> list[BoundField]:
        return [self[key] for key in _FOR_A_COURSE.split()]

    def is_for_a_course(self) -> bool:
        is_gauntlet = self["format"].value() == League.Format.GAUNTLET
        return is_gauntlet or any(each.value() or each.errors for each in self.course_fields())

    def estimate(self, by: User) -> list[str]:
        """Of a gauntlet's marking, from whatever is filled in so far."""
        try:
            if self.is_bound and self.is_valid():
                spec, margin = self._spec({}), self.cleaned_data["margin"]
            elif self._league and not self.is_bound:
                spec, margin = LeagueSpec.of(self._league), None
            else:
                return []
        except SpecError:
            return []
        return marking_estimate(spec, by, (margin or WANTED_MARGIN) / 100)

    def _spec(self, code: Collection[str]) -> LeagueSpec:
        given = {k: v for k, v in self.cleaned_data.items() if v is not None and v != ""}
        settings = {key: value for key, value in given.items() if key in LeagueSpec.model_fields}
        bots = list(_read_bots(settings.get("bots", ""), {*self._paths, *code}))
        unnamed = set(code) - {bot.get("path") for bot in bots}
        bots += [{"name": PurePath(path).stem, "path": path} for path in unnamed]
        return read_spec(settings | {"bots": bots})

    def apply(self, by: User) -> Applied | None:
        """None, with the error on its field, if the settings are refused."""
        warned, file = self.cleaned_data["warned"], self.cleaned_data["code"]
        try:
            code = {file.name: _packed(file)} if file else {}
            spec = self._spec(code)
            with changing_leagues():
                if self._is_new and League.objects.filter(slug=spec.slug).exists():
                    raise SpecError(
                        ("slug",),
                        gettext("a league has the slug %(slug)s: choose another")
                        % {"slug": spec.slug},
                    )
                applied = apply_spec(spec, by, code)
                if not warned and (source := private_source(applied.league)):
                    self._propose_privacy(source)
                return applied
        except SpecError as error:
            self.add_error(str(error.place[0]), self._in_its_own_words(translated(error.message)))
            return None

    def _propose_privacy(self, source: League) -> None:
        self.data["access"], self.data["warned"] = League.Access.PRIVATE, "on"  # type: ignore[index]
        problem = gettext(
            "%(league)s is private, so this is now private too. Save again, or change it back."
        )
        raise SpecError(("access",), problem % {"league": source.name})


def _final(ladder: League) -> dict[str, Any]:
    table = {key: getattr(ladder, key) for key in ("game", "players", "teams", "access")}
    has_a_roster = ladder.access != League.Access.OPEN or ladder.roster.exists()
    return table | {
        "name": gettext("Final of %(name)s") % {"name": ladder.name},
        "format": League.Format.KNOCKOUT,
        # By itself it would start when the ladder closes, and this one never does.
        "start": League.Start.AUTOMATIC if ladder.closes else League.Start.MANUAL,
        "seed_from": ladder.slug,
        "roster_from": ladder.slug if has_a_roster else "",
    }


def _initial(league: League) -> dict[str, Any]:
    spec = LeagueSpec.of(league)
    bots = "\n".join(map(_bot_line, spec.bots))
    times = {"opens": spec.opens, "closes": spec.closes}
    warned = private_source(league) is not None
    return spec.model_dump(mode="json") | times | {"bots": bots, "warned": warned}


def _bot_line(bot: ListedBot) -> str:
    marks = [mark for key, mark in _MARKS.items() if getattr(bot, key)]
    weights = {"worth": bot.worth, "needs": bot.needs}
    marks += [f"({key} {value:.10g})" for key, value in weights.items() if value is not None]
    return " ".join([f"{bot.name} = {bot.house or bot.endpoint or bot.path}", *marks])


def _without_marks(text: str) -> tuple[str, dict[str, object]]:
    """They may come in any order."""
    marks: dict[str, object] = {}
    while found := _MARK.search(text):
        flag, key, number, is_percent = found.groups()
        text, figure = text[: found.start()].strip(), (number or "").replace(",", ".")
        marks[(flag or key).lower()] = bool(flag) or figure + "e-2" * bool(is_percent)
    return text, marks


def _packed(file: "UploadedFile[bytes]") -> Packed:
    assert file.file is not None
    try:
        return pack_file(file.name or "", file.file, django.conf.settings.UPLOAD_MB)
    except InputError as error:
        raise SpecError(("code",), error.message) from None


def _read_bots(text: str, paths: Collection[str]) -> Iterator[dict[str, object]]:
    for line in filter(str.strip, text.splitlines()):
        name, equals, rest = line.rpartition("=")
        where, marks = _without_marks(rest.strip())
        if not equals:
            raise SpecError(
                ("bots",), gettext("a line has no =: write it like Heron = heron:50051")
            )
        kind = "endpoint" if ":" in where or "." in where else "house"
        if (where and where in paths) or where.lower().endswith((".py", ".zip")):
            yield {"name": name, "path": where, **marks}
        else:
            yield {"name": name, kind: where.lower(), **marks}
