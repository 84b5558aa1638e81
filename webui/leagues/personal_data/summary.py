"""An erasure's plan in words, which the page, the API and the command all give."""

from typing import NamedTuple

from arena.messages import Message, Phrase
from arena.text import quoted
from webui.leagues.personal_data.plan import Plan, plain_name

_ACCOUNT = Phrase(
    "erasing-account", "The account %(name)s, with its email address, sessions, tokens and rights."
)
_ROW = Phrase("erasing-row", "%(name)s on the roster of %(league)s, and so their marks there.")
_UNLINKED_ROW = Phrase(
    "erasing-unlinked-row",
    "%(name)s on the roster of %(league)s, which was linked to this account, and so their marks "
    "there.",
)
_OWN_BOT = Phrase(
    "erasing-bot", "The name, address, code and notes of the bot %(name)s. It becomes %(new)s."
)
_RENAMED = Phrase("erasing-bot-name", "The name of the bot %(name)s. It becomes %(new)s.")
_ENDPOINT = Phrase("erasing-endpoint", "The address of the bot %(name)s. It must dial out instead.")
_LOGS = Phrase(
    "erasing-logs",
    "Their bots' names and labels in %(count)d log, which gets a new SHA-256.",
    "Their bots' names and labels in %(count)d logs, which get a new SHA-256 each.",
)
_RECORD = Phrase("erasing-record", "Their names in the leagues' records.")

_RESULTS = Phrase("erasing-keeps-results", "Every result and replay, and everybody else's marks.")
_SHARED = Phrase(
    "erasing-keeps-shared", "The bot %(name)s and its code, which somebody else has a part in."
)
_EQUAL = Phrase(
    "erasing-keeps-equal",
    "Another bot's copy of %(count)d upload of theirs.",
    "Other bots' copies of %(count)d uploads of theirs.",
)
_ELSEWHERE = Phrase(
    "erasing-keeps-copies",
    "Older backups, files that were downloaded, and builds in a runner's cache.",
)


class Summary(NamedTuple):
    goes: list[Message]
    stays: list[Message]


def summary_of(plan: Plan) -> Summary:
    person = plan.person
    goes = [_ACCOUNT(name=quoted(person.user.username))] if person.user else []
    for row in person.rows:
        phrase = _UNLINKED_ROW if row in person.unlinked else _ROW
        name = quoted(row.name) + (f" ({row.identifier})" if row.identifier else "")
        goes.append(phrase(name=name, league=row.league.name))
    for bot in plan.renamed:
        phrase = _OWN_BOT if bot in plan.own else _RENAMED
        goes.append(phrase(name=quoted(bot.name), new=quoted(plain_name(bot))))
    goes += [_ENDPOINT(name=quoted(bot.name)) for bot in plan.shared if plan.loses_endpoint(bot)]
    if logs := len(plan.logs()):
        goes.append(_LOGS(count=logs))
    stays = [_RESULTS(), *(_SHARED(name=quoted(bot.name)) for bot in plan.shared)]
    if equal := plan.equal_uploads():
        stays.append(_EQUAL(count=equal))
    return Summary([*goes, _RECORD()], [*stays, *plan.out_of_reach(), _ELSEWHERE()])
