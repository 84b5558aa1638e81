import io
import time
from zipfile import ZipFile

from webui.leagues.standings.exports import write_logs


def test_the_archive_of_logs_is_the_same_a_day_later(room, monkeypatch):
    room.play(league := room.league({"Random": "random", "Greedy": "greedy"}))
    write_logs(league, today := io.BytesIO())
    later = time.time() + 24 * 3600
    monkeypatch.setattr(time, "time", lambda: later)
    write_logs(league, tomorrow := io.BytesIO())
    assert tomorrow.getvalue() == today.getvalue()
    assert len(ZipFile(today).namelist()) == league.matches.filter(state="done").count() > 0
