"""A database that refuses writes for want of room, while the data folder seems to have some."""

import logging

import psycopg
import pytest
from django.db import OperationalError, connection

from tests.support.programs import eventually
from webui import disk
from webui.accounts.tokens import create_api_token


@pytest.fixture
def refusing(db, monkeypatch):
    """Call it with the start of the statements that are to fail, as they do on PostgreSQL."""
    monkeypatch.setattr(disk, "_refused_until", 0.0)
    monkeypatch.setattr(disk, "_said_full", False)

    def refuse(*statements):
        def execute_or_refuse(execute, sql, *arguments):
            if sql.startswith(statements):
                raise OperationalError from psycopg.errors.DiskFull()
            return execute(sql, *arguments)

        return connection.execute_wrapper(execute_or_refuse)

    return refuse


@pytest.mark.parametrize("statement", ["INSERT", 'UPDATE "django_session"'])
def test_a_sign_in_that_cannot_be_stored_says_why(room, client, refusing, statement):
    room.user("ann")
    client.raise_request_exception = False
    with refusing(statement):
        page = client.post("/sign-in/", {"username": "ann", "password": "a long password"})
    assert page.status_code == 503
    assert "The disk is full" in page.text


def test_the_api_the_health_check_and_the_log_say_it_until_there_is_room(
    room, client, refusing, settings, caplog, monkeypatch
):
    client.raise_request_exception = False
    caplog.handler.addFilter(said_once := disk.SaidOnce())
    token = {"Authorization": f"Bearer {create_api_token(room.user('ann'), 'laptop')}"}
    bot = {"name": "Heron", "leagues": [room.league().slug], "endpoint": None}
    settings.LEASE_SECONDS = 600
    try:
        for _ in range(3):
            with refusing("INSERT"):
                reply = client.post("/api/v1/bots", bot, "application/json", headers=token)
            assert reply.status_code == 503
            assert "disk is full" in reply.json()["detail"]
        assert client.get("/healthz").json() == {"status": "the disk is full"}
        monkeypatch.setattr(disk, "_refused_until", 0.0)
        assert client.get("/healthz").status_code == 200
        logging.getLogger("workers").error("something else")
    finally:
        caplog.handler.removeFilter(said_once)
    assert caplog.messages == [
        "the disk is full, so nothing can be stored: free some space",
        "the disk has room again",
        "something else",
    ]


def test_a_process_with_no_heartbeat_says_it_again_when_the_disk_fills_again(
    refusing, settings, caplog
):
    caplog.handler.addFilter(said_once := disk.SaidOnce())
    settings.LEASE_SECONDS, log = 1, logging.getLogger("workers")
    try:
        log.error("failed", exc_info=psycopg.errors.DiskFull())
        eventually(lambda: not disk.is_full())
        log.error("stored")
        log.error("failed", exc_info=psycopg.errors.DiskFull())
    finally:
        caplog.handler.removeFilter(said_once)
    full = "the disk is full, so nothing can be stored: free some space"
    assert caplog.messages == [full, "the disk has room again", "stored", full]


def test_another_failure_is_not_blamed_on_the_disk(db, client):
    def fail(*_):
        raise OperationalError("database is locked")

    client.raise_request_exception = False
    with connection.execute_wrapper(fail):
        assert client.get("/").status_code == 500
        assert client.get("/healthz").json() == {"status": "the database is down"}
