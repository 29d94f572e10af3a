"""Nothing that a reader makes on the site is lost: by a reload, a link, or a slip of the hand."""

import json
import re
from pathlib import Path

import pytest
from benches import TOUCH, Bench, load_dice
from bs4 import BeautifulSoup
from playwright.sync_api import expect

import snl_helpers as snl

CLASSIC = snl.boards.CLASSIC
MINE = CLASSIC.with_jumps({29: 27})


@pytest.mark.parametrize("name", ["book/welcome", "notebooks/02-chutes-and-ladders", "book/play"])
def test_a_board_survives_a_reload_with_its_history(opened, name):
    with opened(name=name, origin="http") as bench:
        bench.drag(29, 27)
        bench.drag(2, 22)
        bench.page.reload()
        bench.shows(MINE.with_jumps({2: 22}))
        bench.press("Reset")
        bench.shows(CLASSIC)
        bench.page.reload()
        bench.press("Undo", "Undo")
        bench.shows(MINE)


@pytest.mark.parametrize("link", ["Full page", "the live board"])
def test_a_board_travels_to_the_full_page_and_the_one_there_is_kept(opened, link):
    with opened() as bench:
        bench.drag(2, 22)
        bench.tab.open("book/welcome")
        bench.shows(CLASSIC)
        bench.drag(29, 27)
        bench.page.get_by_role("link", name=link, exact=True).click()
        bench.page.wait_for_url("**/play.html#*")
        bench.shows(MINE)
        bench.press("Undo")
        bench.shows(CLASSIC.with_jumps({2: 22}))


def test_two_tabs_lose_neither_board(bench):
    other = Bench(bench.page.context.new_page())
    other.page.goto(bench.page.url)
    bench.drag(29, 27)
    other.drag(2, 22)
    other.page.reload()
    other.press("Undo", "Undo")
    other.shows(MINE)


def test_undo_brings_back_a_game_in_progress(bench):
    bench.root.get_by_label("Players").select_option("2")
    load_dice(bench, [4, 1])
    bench.press("Roll for Red", "Roll for Blue")
    for spoil in (
        lambda: bench.press("Longer"),
        lambda: bench.press("New game"),
        lambda: bench.root.get_by_label("Players").select_option("3"),
    ):
        spoil()
        expect(bench.root.locator(".snl-standings")).to_contain_text("Blue on 0")
        bench.press("Undo")
        expect(bench.root.locator(".snl-standing > :first-child")).to_have_text(
            ["Red on 14", "Blue on 38"]
        )


def test_a_reload_keeps_the_game_in_progress_and_the_jumps_that_were_left_out(bench):
    bench.slider("Squares").fill("50")
    bench.root.get_by_label("Players").select_option("2")
    load_dice(bench, [4])
    bench.press("Roll for Red")
    bench.page.reload()
    expect(bench.root.locator(".snl-standings")).to_contain_text("Red on 14")
    bench.slider("Squares").fill("100")
    bench.shows(CLASSIC)


def test_typing_survives_drawing_and_a_reload(bench):
    typed = bench.root.get_by_label("type its snakes")
    bench.press("Type a board")
    typed.fill("3-20")
    bench.drag(29, 27)
    bench.page.reload()
    bench.press("Type a board")
    expect(typed).to_have_value("3-20")
    bench.press("Use this board")
    bench.shows(snl.Board(100, {3: 20, 29: 27}))


def test_jumps_that_were_left_out_never_block_or_haunt_a_new_board(bench):
    bench.slider("Squares").fill("60")
    bench.drag(28, 40)
    assert bench.jumps()[28] == 40
    bench.press("Type a board")
    bench.root.get_by_label("type its snakes").fill("51-2")
    bench.press("Use this board")
    bench.slider("Squares").fill("100")
    bench.shows(snl.Board(100, {51: 2}))


@pytest.mark.parametrize(
    ("name", "encoding"), [("a.csv", "utf-8-sig"), ("a.json", "utf-8"), ("a.txt", "utf-16")]
)
def test_a_saved_file_opens(bench, tmp_path, name, encoding):
    board = snl.Board(64, {3: 18, 17: 6}, name="Zoë's 2-3")
    board.write(path := tmp_path / name)
    path.write_text(path.read_text("utf-8-sig"), encoding)
    bench.press("Type a board")
    bench.root.locator("[type=file]").set_input_files(path)
    bench.shows(board)
    bench.root.locator("[type=file]").set_input_files(
        {"name": "<b>.xlsx", "mimeType": "application/zip", "buffer": b"PK\3\4\0\0 4-14"}
    )
    expect(bench.problem).to_contain_text("<b>.xlsx holds no board")
    bench.shows(board)


def test_the_address_keeps_up_under_safaris_limit(bench):
    bench.page.evaluate("""() => {
      const replace = history.replaceState.bind(history);
      const times = [];
      history.replaceState = (...given) => {
        times.push(Date.now());
        if (times.filter((time) => time > Date.now() - 30000).length > 100) throw Error("Too many");
        replace(...given);
      };
    }""")
    for _ in range(151):
        bench.slider("Squares").press("ArrowRight")
    bench.page.wait_for_url("**/play.html#size=251&*")


def test_puzzles_are_judged_and_remembered_and_give_back_the_readers_board(opened):
    with opened(**TOUCH) as bench:
        card = bench.root.locator(".snl-puzzle")
        bench.tap(2)
        bench.tap(22)
        bench.press("Puzzles", "A snake that helps middling")
        bench.tap(29)
        bench.tap(35)
        expect(card).to_contain_text("Add only snakes")
        bench.press("Reset")
        bench.tap(29)
        bench.tap(27)
        expect(card.get_by_text("Solved! It takes 38.05 turns.")).to_be_in_viewport()
        lesson = card.get_by_role("link").evaluate("link => link.href")
        assert lesson == f"{bench.tab.base}notebooks/03-absorbing-chains.html"
        bench.press("Next puzzle")
        bench.tap(2)
        bench.tap(33)
        bench.page.reload()
        expect(card).to_contain_text("A ladder that hurts")
        bench.shows(CLASSIC.with_jumps({2: 33}))
        bench.press("Leave the puzzles", "Puzzles")
        bench.shows(CLASSIC.with_jumps({2: 22}))
        expect(bench.root).to_contain_text("1 of 12 solved")


def test_each_box_that_readers_may_have_answered_is_still_found_by_its_key(site):
    """The key is the page, the exercise's title and the prompt. Rewording one loses answers."""

    def key(page, heading, prompt):
        return page, re.sub(r"^\d+\. (.*) \(.*\)$", r"\1", heading), prompt

    keys = []
    for page in site.glob("notebooks/*.html"):
        for box in BeautifulSoup(page.read_bytes(), "html.parser").select(".snl-question"):
            heading = box.find_parent("section").select_one("h1, h2, h3").contents[0]
            keys.append(key(page.stem, str(heading), box["data-prompt"]))
    released = json.loads(Path(__file__).with_name("answer-keys.json").read_bytes())
    assert {key(*each) for each in released} - set(keys) == set()
    assert len(set(keys)) == len(keys)
