"""A league's settings, checked. A file, the site's form and the API all arrive here."""

from collections.abc import Callable, Collection, Mapping
from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, Self

import pydantic
from django.utils.text import slugify
from pydantic import AfterValidator, BeforeValidator, Field, PlainSerializer, WithJsonSchema

from arena.bots import HOUSE_BOTS, check_house_bot
from arena.errors import InputError
from arena.games import GAMES, find_seating
from arena.games.missing import MissingGame
from arena.match.clock import TimeControl
from arena.match.plan import DEFAULT_GAMES, whole_rotations
from arena.text import clean, clean_line, name_key, quoted, suggestion
from arena.wire.client.endpoint import parse_endpoint
from webui.leagues.config import problems
from webui.leagues.durations import parse_duration, spell_duration
from webui.leagues.models import Entry, League
from webui.leagues.models.bot import MAX_NAME_LENGTH
from webui.leagues.names import tidy_name

KNOCKOUT_GAMES = 256
MAX_GAMES_PER_MATCH = 2000
MAX_LISTED_BOTS = 1000
MAX_INSTRUCTIONS = 20_000

Place = tuple[str | int, ...]
"""Where in the settings something is, such as `("bots", 2, "house")`."""


class SpecError(InputError):
    def __init__(self, place: Place, problem: str) -> None:
        super().__init__(problem)
        self.place = place


def _word(kind: str, known: Collection[str]) -> Any:
    def check(value: object) -> str:
        word = "-".join(str(value).lower().replace("_", " ").split())
        if word not in known:
            cure = suggestion(word, known)
            raise ValueError(problems.UNKNOWN_WORD(kind=kind, value=quoted(str(value)), cure=cure))
        return word

    return BeforeValidator(check)


def _checked(check: Callable[[str], object]) -> AfterValidator:
    def validate(text: str) -> str:
        try:
            return str(check(text))
        except InputError as error:
            raise ValueError(error.message) from None

    return AfterValidator(validate)


def _between(shortest: str, longest: str) -> AfterValidator:
    def check(duration: timedelta) -> timedelta:
        if not parse_duration(shortest) <= duration <= parse_duration(longest):
            raise ValueError(problems.OUT_OF_RANGE(shortest=shortest, longest=longest))
        return duration

    return AfterValidator(check)


def _not_a_truth(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(problems.NOT_A_NUMBER())
    return value


def _a_share(value: float) -> float:
    if not 0 <= value <= 1:
        raise ValueError(problems.NOT_A_SHARE())
    return value


def _lines(text: str) -> str:
    """A browser ends lines otherwise than a file does, which must not pass for a change."""
    return clean("\n".join(text.splitlines()), 4 * MAX_INSTRUCTIONS).strip()


def _printable(text: str) -> str:
    return clean(text, 1200)


def _moment(value: object) -> datetime:
    example = problems.MOMENT_EXAMPLE()
    try:
        moment = value if isinstance(value, datetime) else datetime.fromisoformat(str(value))
    except ValueError:
        raise ValueError(problems.NOT_A_MOMENT(value=quoted(str(value)), example=example)) from None
    if moment.tzinfo is None:
        raise ValueError(problems.NO_TIME_ZONE(value=clean_line(str(value), 60), example=example))
    if not 2000 <= moment.year <= 2999:
        raise ValueError(problems.UNLIKELY_YEAR(year=moment.year, example=example))
    return moment.astimezone(UTC)


Duration = Annotated[
    timedelta,
    BeforeValidator(parse_duration),
    PlainSerializer(spell_duration),
    WithJsonSchema({"type": "string", "examples": ["200ms", "5m"]}),
]
Count = Annotated[int, BeforeValidator(_not_a_truth)]
Number = Annotated[float, BeforeValidator(_not_a_truth), Field(allow_inf_nan=False)]
Moment = Annotated[datetime, BeforeValidator(_moment)]
Slug = Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9_-]{0,59}$")]


class ListedBot(pydantic.BaseModel, extra="forbid"):
    name: Annotated[str, _checked(lambda text: tidy_name(text, MAX_NAME_LENGTH))]
    house: Annotated[str, _word(problems.HOUSE_BOT(), HOUSE_BOTS)] | None = None
    endpoint: Annotated[str, _checked(parse_endpoint)] | None = None
    path: Annotated[str, Field(min_length=1, max_length=300), _checked(_printable)] | None = None
    reference: bool = False
    secret: bool = False
    worth: Annotated[Number, Field(ge=0, le=10_000)] | None = None
    needs: Annotated[Number, AfterValidator(_a_share)] | None = None


class LeagueSpec(pydantic.BaseModel, extra="forbid"):
    """See docs/reference/league-file.md. `read_spec` fills in the keys that depend on others."""

    name: Annotated[str, _checked(lambda text: tidy_name(text, 80))]
    slug: Slug = ""
    description: Annotated[str, Field(max_length=2000), _checked(lambda t: clean(t, 8000))] = ""
    instructions: Annotated[str, _checked(_lines), Field(max_length=MAX_INSTRUCTIONS)] = ""
    game: Annotated[str, _word("game", GAMES)]
    format: Annotated[str, _word("format", League.Format.values)] = League.Format.LADDER.value
    players: Annotated[Count, Field(ge=0, le=1000)] = 2
    teams: bool = False
    games_per_match: Annotated[Count, Field(ge=1, le=MAX_GAMES_PER_MATCH)] = DEFAULT_GAMES
    move_time: Annotated[Duration, _between("1ms", "10m")] = timedelta(
        seconds=TimeControl.move_time
    )
    bank: Annotated[Duration, _between("0s", "1h")] = timedelta(seconds=TimeControl.bank)
    match_time: Annotated[Duration, _between("1s", "12h")] = timedelta(
        seconds=TimeControl.match_time
    )
    access: Annotated[str, _word("access", League.Access.values)] = League.Access.OPEN.value
    entries: Annotated[str, _word("entries", League.Entries.values)] = League.Entries.ANY.value
    deals: Annotated[str, _word("deals", League.Deals.values)] = League.Deals.FRESH.value
    roster_from: Slug | None = None
    max_owners: Annotated[Count, Field(ge=1, le=100)] | None = None
    opens: Moment | None = None
    closes: Moment | None = None

    precision: Annotated[Count, Field(ge=1, le=1000)] = 25
    matches_per_version: Annotated[Count, Field(ge=1, le=100_000)] = 100
    versions_per_day: Annotated[Count, Field(ge=1, le=1000)] = 10
    lost_connections_per_day: Annotated[Count, Field(ge=0, le=100)] = 0

    grace: Annotated[Duration, _between("0s", "30d")] = timedelta(minutes=5)
    rounds: Annotated[Count, Field(ge=1, le=100)] | None = None
    start: Annotated[str, _word("start", League.Start.values)] = League.Start.AUTOMATIC.value
    wait_between_rounds: bool = False
    seed_from: Slug | None = None
    qualifiers: Annotated[Count, Field(ge=2, le=1000)] | None = None
    hide_marks: bool = False
    hold_marks: bool = False

    bots: Annotated[list[ListedBot], Field(max_length=MAX_LISTED_BOTS)] = []

    @classmethod
    def of(cls, league: League) -> Self:
        if league.game_is_missing:
            raise InputError(MissingGame(league.game).cure)
        listed = league.entries.filter(bot__listed_in=league).exclude(state=Entry.State.RETIRED)
        bots = [
            ListedBot(
                name=entry.bot.name,
                house=entry.bot.house or None,
                endpoint=entry.bot.endpoint or None,
                path=entry.bot.path or None,
                reference=entry.reference,
                secret=entry.bot.is_secret,
                worth=entry.worth,
                needs=entry.needs,
            )
            for entry in listed.select_related("bot")
        ]
        stored = {key: getattr(league, column) for key, column in COLUMNS.items()}
        slugs = {key: other.slug for key, other in stored.items() if isinstance(other, League)}
        return cls.model_validate(stored | slugs | {"bots": bots})


COLUMNS = {key: key for key in LeagueSpec.model_fields if key != "bots"} | {"entries": "accepts"}
"""Where `League` keeps each setting."""


def read_spec(settings: Mapping[str, Any]) -> LeagueSpec:
    """Raises `SpecError` for the first thing that is wrong. Nothing falls back to a default."""
    try:
        spec = LeagueSpec.model_validate(settings)
    except pydantic.ValidationError as failure:
        # A misspelt key is the likeliest reason why another is missing.
        errors = sorted(failure.errors(), key=lambda error: error["type"] != "extra_forbidden")
        raise _explained(errors[0]) from None
    _fill_in(spec)
    _check_schedule(spec)
    _check_bots(spec)
    _check_deals(spec)
    _check_marking(spec)
    return spec


def _explained(error: Mapping[str, Any]) -> SpecError:
    place: Place = error["loc"]
    key = next(str(part) for part in reversed(("settings", *place)) if isinstance(part, str))
    if error["type"] == "extra_forbidden":
        if len(place) > 1 and key in LeagueSpec.model_fields:
            return SpecError(place, problems.MISPLACED_KEY(key=key))
        keys = (ListedBot if len(place) > 1 else LeagueSpec).model_fields
        return SpecError(place, problems.UNKNOWN_KEY(key=quoted(key), cure=suggestion(key, keys)))
    return SpecError(place, problems.OF_KEY(key=key, problem=problems.problem_in(error)))


def _fill_in(spec: LeagueSpec) -> None:
    given = set(spec.model_fields_set)
    spec.slug = spec.slug or slugify(spec.name)[:60].strip("-_")
    if not spec.slug:
        raise SpecError(("name",), problems.NO_SLUG())
    if "players" not in given:
        seatings = GAMES[spec.game].seatings
        usual = min(seatings, key=lambda each: (each.teams != spec.teams, each.seats))
        spec.players, spec.teams = usual.seats, spec.teams if "teams" in given else usual.teams
    if spec.format == League.Format.KNOCKOUT and "games_per_match" not in given:
        spec.games_per_match = KNOCKOUT_GAMES
    try:
        seating = find_seating(GAMES[spec.game], spec.players, teams=spec.teams)
    except InputError as error:
        raise SpecError(("players" if "players" in given else "teams",), error.message) from None
    spec.games_per_match = whole_rotations(spec.games_per_match, seating)


def _check_schedule(spec: LeagueSpec) -> None:
    if spec.opens and spec.closes and spec.closes <= spec.opens:
        raise SpecError(("closes",), problems.CLOSES_FIRST())
    meaningless = {
        League.Format.LADDER.value: ("rounds", "wait_between_rounds", "seed_from"),
        League.Format.KNOCKOUT.value: ("rounds",),
    }
    for key in meaningless.get(spec.format, ()):
        if getattr(spec, key):
            raise SpecError((key,), problems.MEANINGLESS(key=key, format=spec.format))
    if spec.lost_connections_per_day and spec.format != League.Format.LADDER:
        raise SpecError(("lost_connections_per_day",), problems.EXCUSES_NEED_LADDER())
    if spec.qualifiers and not spec.seed_from:
        raise SpecError(("qualifiers",), problems.QUALIFIERS_NEED_LADDER())


def _check_bots(spec: LeagueSpec) -> None:
    names: set[str] = set()
    for number, bot in enumerate(spec.bots):
        if sum(map(bool, (bot.house, bot.endpoint, bot.path))) != 1:
            raise SpecError(("bots", number), problems.HOUSE_OR_ENDPOINT(bot=quoted(bot.name)))
        try:
            check_house_bot(bot.house or "greedy", spec.game)
        except InputError as error:
            raise SpecError(("bots", number, "house"), error.message) from None
        if name_key(bot.name) in names:
            raise SpecError(("bots", number, "name"), problems.LISTED_TWICE(bot=quoted(bot.name)))
        if bot.reference and spec.format != League.Format.GAUNTLET:
            raise SpecError(("bots", number, "reference"), problems.REFERENCE_NEEDS_GAUNTLET())
        names.add(name_key(bot.name))
    needed = (2 if spec.teams else spec.players) - 1
    if spec.format == League.Format.GAUNTLET and sum(b.reference for b in spec.bots) < needed:
        raise SpecError(("format",), problems.TOO_FEW_REFERENCES(needed=needed))


def _check_deals(spec: LeagueSpec) -> None:
    same = spec.deals == League.Deals.SAME
    if same and spec.entries != League.Entries.UPLOADED:
        raise SpecError(("deals",), problems.SAME_DEALS_NEED_UPLOADS())
    for number, bot in enumerate(spec.bots):
        if same and bot.endpoint:
            problem = problems.ENDPOINT_REMEMBERS(bot=quoted(bot.name))
            raise SpecError(("bots", number, "endpoint"), problem)
        if bot.secret and not ((same or spec.hold_marks) and spec.format == League.Format.GAUNTLET):
            raise SpecError(("bots", number, "secret"), problems.SECRET_NEEDS_SEAL())


def _check_marking(spec: LeagueSpec) -> None:
    for key in ("hide_marks", "hold_marks"):
        if getattr(spec, key) and spec.format != League.Format.GAUNTLET:
            raise SpecError((key,), problems.MEANINGLESS(key=key, format=spec.format))
    is_weighted = any(bot.worth for bot in spec.bots if bot.reference)
    for number, bot in enumerate(spec.bots):
        name = quoted(bot.name)
        if bot.worth is not None and not bot.reference:
            raise SpecError(("bots", number, "worth"), problems.WORTH_NEEDS_REFERENCE(bot=name))
        if bot.needs is not None and bot.worth is None:
            raise SpecError(("bots", number, "needs"), problems.NEEDS_NEEDS_WORTH(bot=name))
        if is_weighted and bot.reference and bot.worth is None:
            raise SpecError(("bots", number), problems.WORTH_MISSING(bot=name))
