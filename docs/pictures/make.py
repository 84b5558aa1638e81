"""Takes the README's pictures, from an arena of its own: `make pictures`."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

HERE = Path(__file__).parent
ARENA = [sys.executable, "-m", "arena.cli"]
PATIENCE_MS = 180_000


def take_pictures(page: Page, site: str) -> None:
    page.goto(f"{site}leagues/ladder/")
    standings = page.locator(".panel:has(.leaderboard)")
    expect(standings).to_contain_text("Up to date", timeout=PATIENCE_MS)
    page.reload()
    standings.screenshot(path=HERE / "leaderboard.png")

    page.locator(".matches a").first.click()
    page.locator(".games a").first.click()
    page.wait_for_selector(".replay[data-frame]")
    while not page.locator(".replay-mark-highlight").count():
        page.get_by_role("link", name="Next game").click()
        page.wait_for_selector(".replay[data-frame]")
    page.get_by_role("button", name="Next big capture").click()
    page.mouse.move(0, 0)
    page.screenshot(path=HERE / "replay.jpg", quality=75)


def main() -> None:
    with tempfile.TemporaryDirectory() as data, sync_playwright() as playwright:
        command = [
            *ARENA,
            "up",
            "--port",
            "0",
            "--data",
            data,
            "--league",
            str(HERE / "ladder.toml"),
        ]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as arena:
            try:
                assert arena.stdout is not None
                site = next(line for line in arena.stdout if " is at " in line).split()[-1]
                browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
                page = browser.new_page(
                    viewport={"width": 1200, "height": 810}, locale="en-GB", reduced_motion="reduce"
                )
                take_pictures(page, site)
            finally:
                arena.terminate()


if __name__ == "__main__":
    main()
