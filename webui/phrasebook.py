"""Translating what was written before its reader was known.

The library knows no Django, and rows such as a league's record are read in every language, so both
hold English. It is recognised here when it is shown. What is not recognised stays as it is.
"""

import re
from functools import cache

from django.utils.translation import gettext, gettext_noop

from arena.messages import Message
from webui import wording

PHRASES = (
    # A league's record.
    gettext_noop("Paused the league"),
    gettext_noop("Resumed the league"),
    gettext_noop("Started the league"),
    gettext_noop("Started round %(number)s"),
    gettext_noop("Disqualified %(name)s"),
    gettext_noop("Passed over %(name)s"),
    gettext_noop("Unlinked the account of %(name)s"),
    gettext_noop("Took %(name)s off the roster"),
    gettext_noop("%(league)s takes one bot from each owner, and has %(bot)s"),
    gettext_noop("%(league)s already has a bot called %(name)s: choose another name"),
    gettext_noop("Voided match %(number)s"),
    gettext_noop("Replayed match %(old)s as match %(new)s"),
    gettext_noop("%(name)s lost its connection (%(count)s of the %(allowed)s excused in 24 hours)"),
    gettext_noop("changed %(name)s"),
    gettext_noop("added %(name)s"),
    gettext_noop("retired %(name)s"),
    # Remarks on a match.
    gettext_noop("The league closed."),
    gettext_noop("The league's settings changed."),
    gettext_noop("Waiting for the house bots."),
    gettext_noop("Waiting for the gateway."),
    gettext_noop("Waiting for %(names)s."),
    gettext_noop("%(names)s did not play."),
    gettext_noop("%(names)s could not play. Nothing is rated."),
    gettext_noop("We failed %(count)s times to play it."),
    gettext_noop("We failed. Nobody is charged, and there is a new deal."),
    gettext_noop("Its worker stopped. Nobody is charged, and there is a new deal."),
    # Reaching a bot.
    gettext_noop("the bot is not connected: start it with arena bot connect"),
    gettext_noop("the site's gateway is not answering: try again in a minute"),
    gettext_noop("the bot does not play %(game)s: add that to the games that it lists"),
    gettext_noop("the bot failed every trial move: it %(fault)s. Try it with: %(command)s"),
    gettext_noop("no address is known for %(host)s: check its spelling"),
    gettext_noop("%(address)s is not a bot: it must serve arena.v1.BotService"),
    gettext_noop("%(address)s is stopping, and takes no new match: start it again"),
    gettext_noop("%(address)s answered Describe with %(status)s: look in the bot's own log"),
    gettext_noop("%(address)s has no port: add it, as in %(example)s"),
    gettext_noop("%(address)s has an impossible port: ports run from 1 to 65535"),
    gettext_noop("%(address)s has an unknown scheme: leave it out, or write grpcs:// for TLS"),
    gettext_noop(
        "%(address)s is not a host and a port: write bots.example.org:50051 or [::1]:50051"
    ),
    gettext_noop(
        "%(address)s cannot be reached: start the bot, open its port, and write grpcs:// if it "
        "uses TLS"
    ),
    gettext_noop(
        "%(address)s did not answer Describe within %(seconds)s s: restart the bot, and check its "
        "firewall"
    ),
    gettext_noop(
        "%(address)s refused our secret: restart the bot with its newest secret, or with none"
    ),
    gettext_noop(
        "%(address)s answers, but not with your claim code: restart it with --claim %(code)s"
    ),
    gettext_noop(
        "%(host)s is not a public address: dial out with arena bot connect, or ask the organiser "
        "to add its network to ARENA_ALLOW_NETWORKS"
    ),
    # Settings and rosters.
    gettext_noop('did you mean "%(word)s"?'),
    gettext_noop("choose from %(words)s"),
    gettext_noop("%(game)s is for %(fewest)s to %(most)s players, not %(seats)s"),
    gettext_noop("%(game)s is not played in teams: seat each player alone"),
    gettext_noop("%(game)s in teams is for two sides in %(size)s seats, not %(seats)s"),
    gettext_noop("the file is empty: give it a line of headings and some rows"),
    gettext_noop('no headings were found: put the line "%(headings)s" above the first row'),
    gettext_noop('line %(line)s: there is no "%(name)s" column: add one'),
    gettext_noop("line %(line)s: two columns are %(heading)s: rename one"),
)
GAP = re.compile(r"%\((\w+)\)s")
_NEXT_CHANGE = re.compile(r", (?=(?:changed|added|retired) )")


def translated(text: str) -> str:
    if isinstance(text, Message):
        return wording.translated(text)
    for phrase in PHRASES:
        if found := _pattern(phrase).fullmatch(text):
            return gettext(phrase) % found.groupdict()
    return text


def translated_action(action: str) -> str:
    """A ruling may list several changes of settings."""
    if not action.startswith(("Changed ", "Added ", "Retired ")):
        return translated(action)
    changes = ", ".join(map(translated, _NEXT_CHANGE.split(action[0].lower() + action[1:])))
    return changes[0].upper() + changes[1:]


@cache
def _pattern(phrase: str) -> re.Pattern[str]:
    parts = GAP.split(phrase)
    return re.compile(
        "".join(f"(?P<{part}>.+?)" if i % 2 else re.escape(part) for i, part in enumerate(parts))
    )
