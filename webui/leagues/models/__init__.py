from webui.leagues.models.bot import Bot, Entry, Version
from webui.leagues.models.league import League, Member, Ruling
from webui.leagues.models.match import Match, MatchLog, Notebook, Participation
from webui.leagues.models.platform import Incident, Service
from webui.leagues.models.standing import RatingPoint, Standing

__all__ = [
    "Bot",
    "Entry",
    "Incident",
    "League",
    "Match",
    "MatchLog",
    "Member",
    "Notebook",
    "Participation",
    "RatingPoint",
    "Ruling",
    "Service",
    "Standing",
    "Version",
]
