import pytest
from playwright.sync_api import expect

from tests.support.browser import serious_findings
from tests.support.class_lists import exported, zipped
from webui.leagues.models import HandIn

SUBMISSIONS = {
    "quillmara_LATE_4101_881_bot-1.py": "first = 1",
    "quillmara_LATE_4101_882_report.pdf": "",
    "rouxémile_4102_883_heron.py": "second = 2",
    f"{'w' * 60}_5555_884_bot.py": "",
    "notes.txt": "",
}


@pytest.mark.slow
def test_a_teacher_confirms_a_roster_and_a_zip_and_downloads_the_marks(
    room, exam, client, live_server, page
):
    width, language = 390, "fr"

    def choose(name, data):
        page.set_input_files("#file", {"name": name, "mimeType": "text/plain", "buffer": data})

    def look():
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert serious_findings(page) == []

    exam.create()
    client.force_login(room.user("teacher", is_organiser=True))
    cookies = {"sessionid": client.session.session_key, "django_language": language}
    page.context.add_cookies(
        [{"name": name, "value": value, "url": live_server.url} for name, value in cookies.items()]
    )
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(f"{live_server.url}/leagues/exam/organise/")
    choose("Grades-CS_101.csv", exported("canvas"))
    page.click("form:has(#file) button")
    expect(page.locator(".preview tbody tr")).to_have_count(5)
    look()
    page.click("form:has([name=people]) button")

    page.goto(f"{live_server.url}/leagues/exam/marks/")
    page.click(".gradebooks summary")
    look()
    with page.expect_download() as download:
        page.click(".gradebooks a")
    assert b'"Quill, Mara",4101' in download.value.path().read_bytes()

    page.click("a[href$='/submissions/']")
    for name in ("first.zip", "again.zip"):
        choose(name, zipped(SUBMISSIONS))
        expect(page.locator("[name=ticket]")).to_have_count(0)
        page.click("#submissions button.quiet")
        expect(page.locator("[name=ticket]")).to_have_count(2)
    look()
    page.locator("[name=ticket]").first.uncheck()
    page.click("[name=confirm]")
    expect(page.locator("#review .success")).to_contain_text("1 bot")
    assert HandIn.objects.get().entry.kept_by.get().name == "Roux, Émile"
