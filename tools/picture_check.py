"""Remakes the README's picture of the page of checks: make picture"""

from pathlib import Path

from tools.browser import check_page, seconds_to_check

ROOT = Path(__file__).parent.parent
PICTURE = ROOT / "docs" / "staff" / "check.png"


def main() -> None:
    with check_page(ROOT / "out" / "site") as page:
        page.set_viewport_size({"width": 1100, "height": 1500})
        page.check("#write")
        seconds_to_check(page)
        page.frame_locator("#report").get_by_role("button", name="Go to line").first.click()
        page.locator("#check").screenshot(path=PICTURE, style=".md-header { display: none }")
    print(f"Wrote {PICTURE.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
