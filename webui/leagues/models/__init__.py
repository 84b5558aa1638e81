from webui.leagues.models.assignment import Extension, HandIn
from webui.leagues.models.bot import Bot, Entry, Version
from webui.leagues.models.invitation import StaffInvitation
from webui.leagues.models.league import League, Member, Staff
from webui.leagues.models.match import EarlierHash, Match, MatchLog, Notebook, Participation
from webui.leagues.models.platform import Failure, Incident, Service
from webui.leagues.models.review import Review
from webui.leagues.models.ruling import Ruling
from webui.leagues.models.standing import LadderFit, RatingPoint, Refit, Standing
from webui.leagues.models.upload import Source, SourcePiece, Upload

__all__ = [
    "Bot",
    "EarlierHash",
    "Entry",
    "Extension",
    "Failure",
    "HandIn",
    "Incident",
    "LadderFit",
    "League",
    "Match",
    "MatchLog",
    "Member",
    "Notebook",
    "Participation",
    "RatingPoint",
    "Refit",
    "Review",
    "Ruling",
    "Service",
    "Source",
    "SourcePiece",
    "Staff",
    "StaffInvitation",
    "Standing",
    "Upload",
    "Version",
]
