"""Every page and route of the site, and who is let in."""

ROLES = ("anonymous", "outsider", "member", "owner", "organiser", "staff", "other-staff")
ANYBODY = set(ROLES)
SIGNED_IN = ANYBODY - {"anonymous"}
OWNER, ORGANISER = {"owner"}, {"organiser"}
STAFF = ORGANISER | {"staff"}
ANY_STAFF = STAFF | {"other-staff"}
WITHOUT_STAFF = ANYBODY - {"staff", "other-staff"}
NOBODY = set()
"""For the routes of a provider, since there is none: `tests/webui/provider` has one."""
WATCHERS = "whoever may see the league"

LEAGUE, MATCH, BOT = "leagues/cup", "matches/{match}", "bots/{bot}"
WORK = "leagues/homework"
REASON = {"reason": "A test"}

# Method and path, who is let in, and what is sent.
PAGES = [
    ("GET /", ANYBODY),
    ("GET /healthz", ANYBODY),
    *(
        (f"GET /protocol/{file}", ANYBODY)
        for file in ("", "proto.zip", "arena/v1/bot.proto", "vectors/cassino.json")
    ),
    *((f"GET /{page}/", ANYBODY) for page in ("showcase", "games", "games/cassino", "write-a-bot")),
    *((f"GET /play/{page}", ANYBODY) for page in ("", "{sitting}/")),
    ("POST /play/{sitting}/move/", ANYBODY, {"step": "{step}"}),
    ("GET /sign-up/", ANYBODY),
    ("GET /sign-in/", ANYBODY),
    *((f"GET /sign-in/provider/{page}", NOBODY) for page in ("", "return/", "link/")),
    ("POST /sign-out/", ANYBODY),
    ("GET /organiser/{organiser_token}/", ANYBODY),
    ("GET /join/{roster_token}/", ANYBODY),
    ("GET /co-own/{co_owner_token}/", ANYBODY),
    ("GET /forgotten-password/", ANYBODY),
    ("GET /new-password/{reset_account}/{reset_token}/", ANYBODY),
    ("GET /reset-link/", ORGANISER),
    ("GET /staff/{staff_token}/", ANYBODY),
    ("GET /rights/", ORGANISER),
    ("POST /rights/", ORGANISER, {"course": "cup", "username": "forgetful"}),
    ("POST /rights/staff/{staff}/remove/", ORGANISER),
    ("POST /rights/organisers/{organiser}/remove/", ORGANISER),
    (f"POST /{LEAGUE}/staff-links/cancel/", ORGANISER),
    ("GET /account/email/", SIGNED_IN),
    ("GET /account/", SIGNED_IN),
    ("GET /account/password/", SIGNED_IN),
    ("POST /account/tokens/{api_token}/revoke/", OWNER),
    ("GET /account/data.zip", SIGNED_IN),
    ("GET /people/?q=real", ORGANISER),
    *((f"GET /people/member/{{member}}/{page}", ORGANISER) for page in ("", "data.zip")),
    ("POST /people/member/{member}/", ORGANISER, {"confirm": "Real Latecomer"}),
    ("GET /archive/", ANYBODY),
    *((f"POST /{LEAGUE}/{verb}/", STAFF) for verb in ("archive", "bring-back")),
    *((f"GET /{LEAGUE}/{page}/", ORGANISER) for page in ("copy", "delete")),
    (f"POST /{LEAGUE}/copy/", ORGANISER, {"suffix": "2027"}),
    (f"POST /{LEAGUE}/delete/", ORGANISER, {"confirm": "cup"}),
    ("GET /submit/", SIGNED_IN),
    ("GET /upload/", SIGNED_IN),
    ("GET /runtimes/", ANYBODY),
    ("GET /bots/{uploaded}/", WATCHERS),
    ("GET /bots/{uploaded}/versions/1/", OWNER),
    ("POST /bots/{uploaded}/versions/1/choose/", OWNER),
    ("POST /bots/{uploaded}/upload/", OWNER, "a file"),
    ("POST /bots/{uploaded}/dial-out/", OWNER),
    *((f"GET /{page}", ORGANISER) for page in ("status/", "metrics")),
    ("GET /new-league/?final-of=cup", ANY_STAFF),
    ("GET /kit/card_arena-1-py3-none-any.whl", ANYBODY),
    *((f"GET /{LEAGUE}/{page}", WATCHERS) for page in ("", "matches/", "head-to-head/", "record/")),
    *((f"GET /{LEAGUE}/{page}/", WATCHERS) for page in ("projector", "showcase", "watch")),
    *((f"GET /{LEAGUE}/{part}/", WATCHERS) for part in ("live", "own", "projector/live")),
    (f"GET /{LEAGUE}/organise/", STAFF),
    (f"GET /{LEAGUE}/settings/", STAFF),
    *((f"{verb} /{LEAGUE}/release/", STAFF) for verb in ("GET", "POST")),
    *((f"POST /{LEAGUE}/{verb}/", STAFF) for verb in ("pause", "resume", "start", "roster")),
    (f"POST /{LEAGUE}/disqualify/", STAFF, REASON | {"bot": "{bot}"}),
    (f"GET /{LEAGUE}/disqualify/?bot={{bot}}", STAFF),
    *((f"{verb} /{LEAGUE}/record/{{ruling}}/undo/", STAFF) for verb in ("GET", "POST")),
    *((f"GET /{MATCH}/{verb}/", STAFF) for verb in ("void", "replay")),
    (f"GET /{LEAGUE}/roster/{{member}}/", STAFF),
    (f"POST /{LEAGUE}/submissions/", STAFF, "a file"),
    *((f"POST /{LEAGUE}/roster/{{member}}/{verb}/", STAFF) for verb in ("link", "remove")),
    (f"GET /{WORK}/assignment/", WATCHERS),
    (f"POST /{WORK}/hand-in/", OWNER, {"bot": "{uploaded}"}),
    *((f"GET /{WORK}/marks/{page}", STAFF) for page in ("", "{member}/")),
    (f"POST /{WORK}/marks/{{member}}/hand-in/", STAFF, "a file"),
    (f"GET /{LEAGUE}/regrade/?bot={{bot}}", STAFF),
    (f"GET /{MATCH}/", WATCHERS),
    (f"GET /{MATCH}/games/1/decisions/1/", WATCHERS),
    (f"GET /{MATCH}/games/1/", WATCHERS),
    (f"GET /{MATCH}/games/1/transcript/", WATCHERS),
    *((f"POST /{MATCH}/{verb}/", STAFF, REASON) for verb in ("void", "replay")),
    (f"GET /{BOT}/", WATCHERS),
    ("GET /bots/{dialling}/", WATCHERS),
    ("GET /bots/{dialling}/connect/", OWNER),
    (f"GET /{BOT}/challenge/cup/", OWNER),
    (f"POST /{BOT}/enter/", OWNER, {"league": "cup"}),
    *(
        (f"POST /{BOT}/{verb}/", OWNER)
        for verb in ("endpoint", "version", "secret", "limit", "invite", "leave", "retire")
    ),
    *((f"POST /{BOT}/{verb}/", OWNER) for verb in ("invite/cancel", "owners/remove")),
    (f"POST /{BOT}/leave-league/", OWNER, {"league": "cup"}),
    # Staff may review its other bot, which the league lists.
    (f"POST /{MATCH}/review/", OWNER | STAFF),
]
API = [
    *((f"GET {route}", ANYBODY) for route in ("docs", "openapi.json", "leagues", "gateway")),
    ("POST leagues", ANY_STAFF, {"name": "Other", "game": "crapaud", "roster_from": "cup"}),
    *((f"GET {route}", ORGANISER) for route in ("organisers", "staff")),
    *((f"POST {row}/remove", ORGANISER) for row in ("organisers/{organiser}", "staff/{staff}")),
    (f"POST {LEAGUE}/staff", ORGANISER, {"username": "forgetful"}),
    *((f"POST {LEAGUE}/staff-links{verb}", ORGANISER) for verb in ("", "/cancel")),
    ("GET account", SIGNED_IN),
    ("GET account/data.zip", SIGNED_IN),
    ("GET people?q=real", ORGANISER),
    *((f"GET people/member:{{member}}/{route}", ORGANISER) for route in ("data.zip", "erase")),
    ("POST people/member:{member}/erase", ORGANISER, {"confirm": "Real Latecomer"}),
    *((f"POST {LEAGUE}/{verb}", STAFF) for verb in ("archive", "bring-back")),
    (f"POST {LEAGUE}/copy", ORGANISER, {"suffix": "2027"}),
    (f"GET {LEAGUE}/delete", ORGANISER),
    (f"POST {LEAGUE}/delete", ORGANISER, {"confirm": "cup"}),
    ("POST bots", SIGNED_IN, {"name": "New", "endpoint": "", "leagues": []}),
    *(
        (f"GET {LEAGUE}{route}", WATCHERS)
        for route in (
            *("", "/standings", "/history", "/record", "/matches"),
            *("/standings.csv", "/results.csv", "/logs.zip"),
        )
    ),
    *(
        (f"GET {LEAGUE}/{route}", STAFF)
        for route in ("settings", "roster", "links.csv", "grades.csv")
    ),
    *((f"POST {LEAGUE}/{verb}", STAFF) for verb in ("pause", "resume", "start", "release")),
    (f"POST {LEAGUE}/disqualify", STAFF, REASON | {"bot_id": "{bot}"}),
    (f"POST {LEAGUE}/roster", STAFF, "a file"),
    (f"POST {LEAGUE}/submissions", STAFF, "a file"),
    (f"POST {LEAGUE}/roster/{{member}}/link", STAFF),
    *((f"GET {WORK}/{route}", STAFF) for route in ("marks", "code.zip", "equal-code.csv")),
    (f"POST {WORK}/roster/{{member}}/extension", STAFF, {"until": "2999-01-01T00:00Z"}),
    (f"POST {WORK}/roster/{{member}}/hand-in", STAFF, "a file"),
    (f"GET {LEAGUE}/regrade?bot_id={{bot}}", STAFF),
    (f"POST {LEAGUE}/regrade", STAFF, REASON | {"bot_id": "{bot}"}),
    (f"GET {MATCH}", WATCHERS),
    (f"GET {MATCH}/log", WATCHERS),
    *((f"POST {MATCH}/{verb}", STAFF, REASON) for verb in ("void", "replay")),
    *((f"GET {MATCH}/{verb}", STAFF) for verb in ("void", "replay")),
    (f"GET {LEAGUE}/disqualify?bot_id={{bot}}", STAFF),
    (f"GET {LEAGUE}/record/{{ruling}}/undo", STAFF),
    (f"POST {LEAGUE}/record/{{ruling}}/undo", STAFF, REASON),
    (f"GET {BOT}", WATCHERS),
    (f"GET {BOT}/matches", WATCHERS),
    ("GET bots/{dialling}/token", OWNER),
    ("GET runtimes", ANYBODY),
    ("POST uploads", SIGNED_IN, "a file"),
    ("POST bots/{uploaded}/uploads", OWNER, "a file"),
    *((f"GET bots/{{uploaded}}/uploads{route}", OWNER) for route in ("", "/1", "/1/code.zip")),
    ("POST bots/{uploaded}/uploads/1/choose", OWNER),
    (f"GET {MATCH}/output", WATCHERS),
    *((f"{verb} {MATCH}/review", OWNER | STAFF) for verb in ("GET", "POST")),
    (f"GET {BOT}/logs.zip", OWNER),
    *((f"POST {BOT}/{verb}", OWNER) for verb in ("invitation/cancel", "entries/cup/leave")),
    (f"POST {BOT}/owners/remove", OWNER, {"username": "nobody"}),
    (f"PATCH {BOT}", OWNER, {"matches_per_day": 5}),
    (f"POST {BOT}/entries", OWNER, {"league": "cup"}),
    (f"POST {BOT}/challenges", OWNER, {"league": "cup", "opponent_ids": []}),
    *(
        (f"POST {BOT}/{verb}", OWNER)
        for verb in ("versions", "secret", "retire", "invitation", "leave")
    ),
]
ROUTES = PAGES + [(line.replace(" ", " /api/v1/"), *rest) for line, *rest in API]
