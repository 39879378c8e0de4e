"""Playing at a table in Chromium."""

from playwright.sync_api import expect

SETUPS = {"htmx": {}, "no CDN": {"cdn": "blocked"}, "no scripts": {"scripts": False}}


def wait_for_htmx(page):
    for _ in range(300):
        if page.evaluate("'htmx' in window"):
            return
        page.wait_for_timeout(50)
    raise AssertionError("htmx never arrived")


def touch(page, name, value):
    page.tap(f'button[name={name}][value="{value}"]')


def tap(page, name, value):
    """Touch a button, and wait for the server's answer."""
    token = page.locator("[name=token]").first.input_value()
    touch(page, name, value)
    page.wait_for_selector(f'[name=token]:not([value="{token}"])', state="attached")


def expect_turn(page, words, **options):
    expect(page.locator("h1")).to_have_text(words, **options)


def sheet_totals(page, game_url):
    page.goto(game_url + "/sheet")
    return page.locator("tfoot td").all_inner_texts()
