"""A person's data: their own export, and the organiser's export and erasure."""

from django.http import FileResponse, Http404, HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from webui.accounts.models import signed_in
from webui.api.auth import WRITER
from webui.api.files import export_response
from webui.api.lists import Listing
from webui.leagues.members.access import organiser
from webui.leagues.personal_data.erasing import erase, require_confirmation
from webui.leagues.personal_data.exporting import write_export
from webui.leagues.personal_data.people import Person, person_with_key, search
from webui.leagues.personal_data.plan import plan_erasure
from webui.leagues.personal_data.summary import summary_of

router = Router(auth=WRITER, tags=["Personal data"])


class RowOut(BaseModel):
    league: str
    name: str
    identifier: str


class PersonOut(BaseModel):
    key: str = Field(description="Such as `account:7`, or `member:12` for one with no account.")
    username: str | None
    rosters: list[RowOut]


class ErasureOut(BaseModel):
    goes: list[str]
    stays: list[str]
    confirm: str = Field(description="What a `POST` must send.")


class ConfirmIn(BaseModel):
    confirm: str = Field(description="Their username, or with no account their name.")


class ErasedOut(BaseModel):
    warnings: list[str]


def organised_person(request: HttpRequest, key: str) -> Person:
    organiser(request.user)
    if (person := person_with_key(key)) is None:
        raise Http404
    return person


def data_response(request: HttpRequest, person: Person) -> FileResponse:
    name = f"personal-data-{person.key.replace(':', '-')}.zip"
    return export_response(request, name, "application/zip", lambda f: write_export(person, f))


@router.get("account/data.zip")
def download_own_data(request: HttpRequest) -> FileResponse:
    return data_response(request, Person.of_account(signed_in(request.user)))


@router.get("people", response=Listing[PersonOut])
def find_people(request: HttpRequest, q: str) -> object:
    """The first 50 whose username, name, id, email or pseudonym holds `q`."""
    organiser(request.user)
    items = [
        PersonOut(
            key=person.key,
            username=person.user.username if person.user else None,
            rosters=[
                RowOut(league=row.league.slug, name=row.name, identifier=row.identifier)
                for row in person.rows
            ],
        )
        for person in search(q)
    ]
    return {"items": items, "next": None}


@router.get("people/{key}/data.zip")
def download_data(request: HttpRequest, key: str) -> FileResponse:
    """It holds only what the site would show that person."""
    return data_response(request, organised_person(request, key))


@router.get("people/{key}/erase", response=ErasureOut)
def preview_erasure(request: HttpRequest, key: str) -> ErasureOut:
    person = organised_person(request, key)
    goes, stays = summary_of(plan_erasure(person))
    return ErasureOut(goes=list(goes), stays=list(stays), confirm=person.name)


@router.post("people/{key}/erase", response=ErasedOut)
def erase_person(request: HttpRequest, key: str, body: ConfirmIn) -> ErasedOut:
    """It cannot be undone."""
    person = organised_person(request, key)
    require_confirmation(person, body.confirm)
    return ErasedOut(warnings=list(erase(person, signed_in(request.user))))
