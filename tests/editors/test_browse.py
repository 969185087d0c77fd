"""The page of `autofold browse` in a real browser, both served and opened from disk."""

import os
import re
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from commands import autofold, fold_json
from programs import ROOT
from sample_project import browsing, write_library

EXAMPLE = "RetryingDownloader.java"
HOSTILE_NAME = "<img src=x onerror=alert(1)> #&%41'\".java"
HOSTILE_TEXT = """\
/** Holds {@code </script><img src=x onerror=alert(2)>} and more. */
public class Hostile {
    String markup() {
        // </script><script>alert(3)</script> <!--
        Catalogue é = null;
        return "</script><img src=x onerror=alert(4)> &amp; \N{ROCKET}";
    }
}
"""


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = write_library(tmp_path_factory.mktemp("project") / "<i>library")
    shutil.copy(ROOT / "examples" / EXAMPLE, folder)
    (folder / HOSTILE_NAME).write_text(HOSTILE_TEXT)
    (folder / "README.md").write_text("A library with Hostile, Hostile and Hostile in it.")
    return folder


@pytest.fixture(scope="module", params=["served", "from disk"])
def address(request, project):
    if request.param == "served":
        with browsing(project) as (served, _):
            yield served
    else:
        autofold("browse", project, "--output", project.parent / "site")
        yield (project.parent / "site" / "index.html").as_uri()


@pytest.fixture
def page(browser, address):
    """Fails the test on any error, dialog or request that leaves the site."""
    problems, site = [], address.removesuffix("index.html")
    with browser.new_page(viewport={"width": 1400, "height": 900}) as page:
        page.on("pageerror", problems.append)
        page.on("dialog", lambda dialog: (problems.append(dialog.message), dialog.dismiss()))
        page.on("console", lambda message: message.type == "error" and problems.append(message.text))
        page.on("request", lambda request: request.url.startswith(site) or problems.append(request.url))
        page.goto(address)
        yield page
    assert not problems


def open_example(page, address, rest=""):
    page.goto(f"{address}#file={EXAMPLE}{rest}")
    page.wait_for_selector(".row")


def row(page, line):
    return page.locator(f'.row[data-line="{line}"]')


def shown_lines(page):
    return page.locator(".row").evaluate_all(
        "rows => rows.filter(row => row.checkVisibility()).map(row => Number(row.dataset.line))"
    )


def folded(project, ratio, scorer="learned"):
    """The lines that the command line shows, and the folds that it collapses."""
    [file] = fold_json(project / EXAMPLE, "--project", project, "--ratio", f"{ratio}%", "--scorer", scorer)
    folds = [fold for fold in file["folds"] if fold["collapsed"]]
    hidden = {line for fold in folds for line in range(fold["start"] + 1, fold["end"] + 1)}
    return sorted(set(range(1, file["lines"] + 1)) - hidden), folds


def test_the_overview_comes_first_and_its_graph_leads_to_files(page):
    expect(page.locator("#first a").first).to_contain_text("Library")
    expect(page.locator("#graph path.inherits").first).to_be_attached()
    page.locator("#graph text", has_text=re.compile("^Loan$")).click()
    expect(page.locator("#listing .keyword").first).to_have_text("package")
    expect(page.locator("#tree [aria-current]")).to_have_text("Loan.java")
    page.locator("#used").get_by_text("Book").click()
    expect(page.locator("#purpose")).to_have_text("A work that the Library lends")
    page.go_back()
    expect(page.locator("#name")).to_have_text("Loan.java")


def test_the_slider_and_the_scorer_fold_as_the_command_line_does(page, address, project):
    open_example(page, address)
    assert shown_lines(page) == folded(project, 50)[0]
    page.locator("#ratio").drag_to(page.locator("#percent"))
    expect(page.locator("#kept")).to_have_text("100%")
    assert shown_lines(page) == folded(project, 100)[0]
    for ratio in 0, 29, 63:
        page.locator("#ratio").fill(str(ratio))
        assert shown_lines(page) == folded(project, ratio)[0]
    learned, curve = shown_lines(page), page.locator("#own-curve").get_attribute("d")
    page.locator("#scorer").select_option("largest")
    assert shown_lines(page) == folded(project, 63, "largest")[0] != learned
    assert page.locator("#own-curve").get_attribute("d") != curve


def test_a_click_opens_all_of_a_fold_and_another_closes_it(page, address, project):
    open_example(page, address, "&ratio=0")
    lines, folds = folded(project, 0)
    fold = max((fold for fold in folds if fold["kind"] == "method"), key=lambda fold: fold["end"] - fold["start"])
    caption = row(page, fold["start"]).locator(".caption")
    expect(caption).to_have_text(fold["text"])
    caption.click()
    assert shown_lines(page) == sorted({*lines, *range(fold["start"], fold["end"] + 1)})
    expect(caption).to_be_hidden()
    row(page, fold["start"]).get_by_role("button").click()
    assert shown_lines(page) == lines


def test_a_link_keeps_the_file_the_line_the_ratio_and_the_scorer(page, address, project):
    line = folded(project, 0, "vsm")[1][-1]["end"] - 1
    open_example(page, address, "&ratio=100")
    row(page, line).locator(".number").click()
    page.locator("#ratio").fill("5")
    page.locator("#scorer").select_option("vsm")
    link, lines = page.url, shown_lines(page)
    page.goto("about:blank")
    page.goto(link)
    expect(page.locator(".marked")).to_have_attribute("data-line", str(line))
    expect(page.locator(".marked")).to_be_in_viewport()
    expect(page.locator("#ratio")).to_have_value("5")
    expect(page.locator("#scorer")).to_have_value("vsm")
    assert shown_lines(page) == lines


def test_a_bad_link_says_so_or_falls_back(page, address):
    page.goto(f"{address}#file=Missing.java")
    expect(page.get_by_role("alert")).to_contain_text("no such file")
    open_example(page, address, "&ratio=900&scorer=constructor&line=99999")
    expect(page.locator("#percent")).to_have_text("50%")
    expect(page.locator("#scorer")).to_have_value("learned")


def test_markup_in_names_and_sources_stays_text(page):
    expect(page.locator("#overview h1")).to_have_text("<i>library")
    page.locator("#first a", has_text="Holds </script><img src=x onerror=alert(2)> and more").click()
    expect(page.locator("#name")).to_have_text(HOSTILE_NAME)
    page.locator("#ratio").fill("100")
    expect(page.locator(".row")).to_have_count(HOSTILE_TEXT.count("\n"))
    assert page.locator(".row code").all_inner_texts() == HOSTILE_TEXT.splitlines()
    expect(page.locator("main img, main script, #tree img, i")).to_have_count(0)


def test_the_keyboard_is_enough(page, project):
    page.keyboard.type("/retry")
    expect(page.locator("#found a")).to_have_count(1)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("#listing")).to_be_focused()
    page.keyboard.type("--+s")
    lines, folds = folded(project, 40, "topic")
    assert shown_lines(page) == lines
    page.keyboard.type("jjk\n")
    expect(row(page, folds[0]["start"] + 1)).to_be_visible()
    page.keyboard.press("o")
    expect(page.locator("#graph")).to_be_visible()
    page.keyboard.press("n")
    expect(page.locator("#name")).to_have_text("Library.java")


def test_the_theme_follows_the_system_until_it_is_switched(page):
    def is_dark():
        return int(re.search(r"\d+", page.evaluate("getComputedStyle(document.body).backgroundColor"))[0]) < 128

    assert not is_dark()
    page.emulate_media(color_scheme="dark")
    assert is_dark()
    page.get_by_role("button", name="light and dark").click()
    assert not is_dark()


def test_the_browser_reaches_the_page_with_no_secret_on_its_command_line(browser, project, tmp_path):
    os.mkfifo(tmp_path / "arguments")
    opener = tmp_path / "opener"
    opener.write_text(f'#!/bin/sh\necho "$@" > "{tmp_path}/arguments"\n')
    opener.chmod(0o700)
    with (
        browsing(project, opener=opener, environment={"TMPDIR": str(tmp_path)}) as (address, _),
        browser.new_page() as page,
    ):
        opened = (tmp_path / "arguments").read_text().strip()
        assert urlsplit(address).path.strip("/") not in opened
        assert not Path(urlsplit(opened).path).stat().st_mode & 0o077
        page.goto(opened, wait_until="commit")
        expect(page).to_have_url(re.compile(re.escape(address)))
        expect(page.locator("#home")).to_be_visible()
