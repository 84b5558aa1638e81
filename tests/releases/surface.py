"""What is public, as one line for each thing that a program may rely on."""

import re

import typer

from arena import experiments, plugin, sdk
from arena.bots import HOUSE_BOTS
from arena.cli.main import build_app
from arena.games import GAMES
from arena.plugin import cassino, testing
from arena.sdk import learn
from tests.releases.shelf import SHELF, command_json
from webui.api.root import api
from webui.leagues.config.spec import LeagueSpec, ListedBot
from webui.leagues.models import League

ROOT = SHELF.parents[1]
SDK_NAMES = [
    (module.__name__, name) for module in (sdk, learn, experiments) for name in module.__all__
]
PLUGIN_NAMES = [
    *((module.__name__, name) for module in (plugin, cassino, testing) for name in module.__all__),
    *(("arena.plugin.Rules", name) for name in dir(plugin.Rules) if not name.startswith("_")),
]
LEAGUE_KEYS = {*LeagueSpec.model_fields, *ListedBot.model_fields}


def surface(serve, scratch):
    return {
        *_commands("arena", typer.main.get_command(build_app())),
        *_json_keys(serve, scratch),
        *_api(),
        *(f"python {module}.{name}" for module, name in [*SDK_NAMES, *PLUGIN_NAMES]),
        *(f"setting {name}" for name in _settings()),
        *(f"league key {key}" for key in LEAGUE_KEYS),
        *(f"league format {word}" for word in League.Format.values),
        *(f"league access {word}" for word in League.Access.values),
        *(f"league start {word}" for word in League.Start.values),
        *(f"house bot {name}" for name in HOUSE_BOTS),
        *(
            f"game {game.id} for {seating.seats}{' in teams' * seating.teams}"
            for game in GAMES.values()
            for seating in game.seatings
        ),
    }


def _commands(name, command):
    if command.hidden:
        return
    yield f"command {name}"
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    yield from (f"command {name} argument {n}" for n in range(1, len(arguments) + 1))
    for option in command.params:
        if option not in arguments and not option.hidden:
            yield from (f"command {name} {flag}" for flag in option.opts + option.secondary_opts)
    for word, below in getattr(command, "commands", {}).items():
        yield from _commands(f"{name} {word}", below)


def _json_keys(serve, scratch):
    """With a bot that fails, so that no list of faults is empty."""
    good, bad = serve("greedy").endpoint, serve(lambda decision: None).endpoint
    log, results = scratch / "surface.arenalog", scratch / "results.csv"
    results.write_text("match,game,side,bot,place\n1,1,0,A,1\n1,1,1,B,2\n")
    for name, arguments in {
        "games": [],
        "moves": ["cassino", "--table", "5H", "--hand", "5S"],
        "play": ["cassino", good, bad, "--games", 2, "--log", log],
        "show": [log],
        "review": [log, "--game", 1],
        "compare": ["cassino", good, bad, "--max-games", 2],
        "bot check": [bad, "--game", "crapaud"],
        "rate": [results],
    }.items():
        document = command_json(*name.split(), *arguments, code=int(name == "bot check"))
        yield from (f"json arena {name} {path}" for path in _paths(document))


def _paths(value):
    if isinstance(value, list):
        for item in value:
            yield from _paths(item)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield key
            yield from (f"{key}.{path}" for path in _paths(item))


def _api():
    description = api.get_openapi_schema()

    def keys(body):
        schema = body.get("content", {}).get("application/json", {}).get("schema", {})
        return _keys(schema, description["components"]["schemas"])

    for path, methods in description["paths"].items():
        for method, operation in methods.items():
            yield (route := f"api {method.upper()} {path}")
            yield from (
                f"{route} ?{p['name']}" for p in operation["parameters"] if p["in"] == "query"
            )
            yield from (f"{route} takes {key}" for key in keys(operation.get("requestBody", {})))
            for status, response in operation["responses"].items():
                yield from (f"{route} gives {status} {key}" for key in keys(response))


def _keys(schema, named):
    if "$ref" in schema:
        schema = named[schema["$ref"].rpartition("/")[2]]
    for part in filter(None, [schema.get("items"), *schema.get("anyOf", ())]):
        yield from _keys(part, named)
    for key, part in schema.get("properties", {}).items():
        yield key
        yield from (f"{key}.{path}" for path in _keys(part, named))


def _settings():
    """Those that the manual names and the code reads."""

    def named(pattern, *globs):
        files = [file for glob in globs for file in ROOT.glob(glob)]
        return {name for file in files for name in re.findall(pattern, file.read_text("utf-8"))}

    read = named(r'"(ARENA_\w+)"', "arena/**/*.py", "webui/**/*.py", "workers/**/*.py")
    read |= named(r"\$\{(ARENA_\w+)", "docker-compose*.yml")
    return read & named(r"ARENA_\w+", "docs/**/*.md")
