"""What erasure does to each column that can hold text, or that points at a person.

To add such a column, decide here. If it can be about a person, teach `personal_data` to erase and
export it, put a name into it in test_erasing.py, and add it to docs/organiser/personal-data.md.
"""

from django.apps import apps
from django.db import models

from webui.accounts.models import User
from webui.leagues.models import Member

AXES = "user_agent ip_address username http_accept path_info"

GOES_WITH_ITS_ROW = {
    "accounts.User": "password username username_key first_name last_name email claim_code",
    "accounts.User_groups": "user",
    "accounts.User_user_permissions": "user",
    "accounts.ApiToken": "name token_hash user",
    "provider.Identity": "issuer subject user",
    "sessions.Session": "session_key session_data",
    "axes.AccessAttempt": f"{AXES} get_data post_data",
    "axes.AccessFailureLog": AXES,
    "axes.AccessLog": f"{AXES} session_hash",
    "guards.Tally": "key",
    "leagues.Member": "name identifier email pseudonym salt user",
    "leagues.Staff": "user",
    "leagues.StaffInvitation": "token_hash made_by",
    "leagues.Extension": "member",
    "leagues.Bot_owners": "user",
    "leagues.Bot_shared_with": "member",
    "leagues.Entry_kept_by": "member",
    "leagues.Upload": "sha256 runtime reason image_id games table_sizes",
    "leagues.Source": "sha256",
    "leagues.SourcePiece": "data",
}
GOES_AND_IS_SCRUBBED_FROM_PARTNERS_ROWS = {
    "leagues.Member": "group columns",
    "leagues.Upload": "output",
    "leagues.Notebook": "notes output",
}
IS_REWRITTEN = {
    "leagues.Bot": "name endpoint gateway salt invitation_hash paused_reason paused_details",
    "leagues.Version": "label",
    "leagues.Entry": "credited",
    "leagues.Match": "remark",
    "leagues.MatchLog": "data sha256",
    "leagues.Ruling": "action reason before made_by member",
    "leagues.Incident": "detail",
    "leagues.Failure": "detail",
}
IS_THE_ORGANISERS_AND_THEY_ARE_WARNED = {
    "leagues.League": "slug name description instructions",
    "leagues.Bot": "path",
}
IS_OF_NOBODY = {
    "auth.Permission": "name codename",
    "auth.Group": "name",
    "contenttypes.ContentType": "app_label model",
    "accounts.OrganiserInvitation": "token_hash",
    "leagues.League": "game deal_secret",
    "leagues.Bot": "house games table_sizes",
    "leagues.Entry": "unranked_as byes",
    # A fault is in our words alone: see arena/match/reasons.py.
    "leagues.Participation": "points squares fault",
    # Moves in notation, and figures.
    "leagues.Review": "mistakes",
    "leagues.EarlierHash": "sha256",
    "leagues.Service": "name facts problem",
    "leagues.Standing": "byes versus against",
    "leagues.LadderFit": "data",
    # A visitor's game is tied to no account and no address.
    "play.Sitting": "token game opponent seed moves",
}
DECISIONS = (
    GOES_WITH_ITS_ROW,
    GOES_AND_IS_SCRUBBED_FROM_PARTNERS_ROWS,
    IS_REWRITTEN,
    IS_THE_ORGANISERS_AND_THEY_ARE_WARNED,
    IS_OF_NOBODY,
)
FREE = (
    *(models.CharField, models.TextField, models.JSONField, models.BinaryField),
    *(models.GenericIPAddressField, models.FileField),
)


def columns_in(decision):
    return [f"{table}.{name}" for table, names in decision.items() for name in names.split()]


def fields():
    every = apps.get_models(include_auto_created=True)
    return {str(field): field for model in every for field in model._meta.concrete_fields}


def test_each_such_column_has_one_decision():
    needing_one = [
        name
        for name, field in fields().items()
        if (isinstance(field, FREE) and not field.choices) or field.related_model in (User, Member)
    ]
    decided = [column for decision in DECISIONS for column in columns_in(decision)]
    assert sorted(decided) == sorted(needing_one)


def test_a_row_that_is_to_go_with_a_person_does():
    keys = {name: fields()[name] for name in columns_in(GOES_WITH_ITS_ROW)}
    outliving = [
        name
        for name, field in keys.items()
        if field.is_relation and field.remote_field.on_delete is not models.CASCADE
    ]
    # Erasure deletes this one itself.
    assert outliving == ["leagues.Member.user"]
