"""Which claims are believed, and which place on a roster they find."""

import pytest

from webui.leagues.members import leaving, matching
from webui.leagues.schedule.undoing import undo
from webui.provider.claims import read_claims

WHO = {"iss": "https://uni.example", "sub": "1"}
EMAIL = {"email": "ann@uni.example"}


@pytest.mark.parametrize(
    ("id_token", "userinfo", "believed"),
    [
        (EMAIL | {"email_verified": True}, {}, True),
        ({}, EMAIL | {"email_verified": "true"}, True),
        (EMAIL | {"xms_edov": True}, EMAIL, True),
        (EMAIL, EMAIL, False),
        (EMAIL | {"email_verified": "false"}, {}, False),
        (EMAIL | {"email_verified": False, "xms_edov": True}, {}, False),
        ({"email_verified": True}, EMAIL, False),
    ],
)
def test_an_email_is_believed_only_with_its_own_proof(id_token, userinfo, believed):
    claims = read_claims(WHO | id_token, userinfo)
    assert claims.verified_email == (EMAIL["email"] if believed else "")


@pytest.mark.parametrize(
    ("value", "key"), [(7, "7"), (["a7"], "a7"), (["7", "8"], ""), (True, ""), ("7\0", "")]
)
def test_the_chosen_claim_must_be_one_plain_value(settings, value, key):
    settings.OIDC_CLAIM = "number"
    assert read_claims(WHO, {"number": value}).roster_key == key


def test_a_place_is_found_by_email_or_id_and_never_guessed(ann):
    assert matching.places_of("ANN@uni.example", "") == matching.places_of("", "7") == [ann]
    ann.league.members.create(name="Kay", email="kay@uni.example")
    assert matching.places_of("\N{KELVIN SIGN}ay@uni.example", "") == []
    assert matching.places_of("", "") == matching.places_of("", "0") == []
    assert matching.places_of("ann@uni.example", "8") == []


def test_a_claim_is_compared_with_the_chosen_columns_alone(ann, settings):
    settings.OIDC_COLUMNS = ["Username", " sis login id"]
    ann.columns = {"SIS Login ID": "alee", "ID": "8"}
    ann.save()
    assert matching.places_of("", "ALee") == [ann]
    assert matching.places_of("", "8") == matching.places_of("", "7") == []


def test_a_place_that_was_unlinked_or_removed_is_not_taken_again(ann, room):
    user = room.user("ann")

    def sign_in():
        return matching.take_places(user, matching.places_of("ann@uni.example", ""))

    assert (sign_in(), sign_in()) == ([ann], [])
    leaving.reissue_link(ann)
    assert sign_in() == []
    undo(ann.rulings.get(), None, "A mistake")
    leaving.remove_member(ann)
    assert sign_in() == []
    assert not user.memberships.exists()
