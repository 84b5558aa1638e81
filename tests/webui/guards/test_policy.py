import pytest
from playwright.sync_api import expect


@pytest.mark.parametrize("path", ["/", "/nowhere", "/static/site/icon.svg", "/api/v1/leagues"])
def test_every_kind_of_response_has_the_strict_policy(db, client, path):
    policy = client.get(path)["Content-Security-Policy"]
    directives = dict(directive.split(" ", 1) for directive in policy.split("; "))
    assert set(directives.values()) == {"'self'", "'none'"}
    for name in ("default-src", "object-src", "base-uri", "frame-ancestors"):
        assert directives[name] == "'none'"
    assert directives["form-action"] == "'self'"


@pytest.mark.slow
def test_the_apis_page_works_and_markup_that_slipped_in_would_not(live_server, page, problems):
    page.goto(f"{live_server.url}/api/v1/docs")
    page.get_by_text("List Leagues").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"items"')
    assert problems == []
    with page.expect_console_message(lambda line: "script-src-attr refused" in line.text):
        page.evaluate("""() => {
            document.body.innerHTML = "<b onclick='window.ran = true'>text</b>";
            document.querySelector("b").click();
        }""")
    assert page.evaluate("window.ran") is None
    assert problems
    problems.clear()
