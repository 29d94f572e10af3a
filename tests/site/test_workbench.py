"""The workbench on the built site, opened from disk: by mouse, by touch and by keyboard."""

import io
import re

import pytest
from accessibility import violations
from benches import TOUCH, load_dice
from browsing import PHONE, PROJECTOR
from playwright.sync_api import expect
from pypdf import PdfReader

import snl_helpers as snl

CLASSIC = snl.boards.CLASSIC
PANELS = ("Type a board", "Rules", "Position", "Which die wins?", "Share", "Puzzles")


def test_it_opens_with_the_chart_and_the_sliders_in_view(bench):
    bench.shows(CLASSIC)
    chart = bench.root.locator("[data-panel=length] .snl-chart")
    roll = bench.root.get_by_role("button", name="Roll")
    for part in (bench.board, roll, chart, bench.slider("Squares"), bench.slider("Sides")):
        expect(part).to_be_in_viewport(ratio=1)


def test_a_size_can_be_typed(bench):
    box = bench.root.get_by_label("Squares, as a number")
    for text in ("160", "6o"):
        box.fill(text)
        box.press("Enter")
        bench.shows(snl.Board(160, CLASSIC.jumps))
    expect(bench.problem).to_contain_text("from 10 to 400")
    expect(box).to_have_value("160")


def test_the_mouse_makes_moves_and_removes_jumps_and_all_follows_in_mid_drag(bench):
    bench.press("Position", "Which die wins?", "Full screen")
    bench.root.get_by_label("Shade the board by").select_option("remaining")
    parts = bench.root.locator(".snl-chart:visible, .snl-duel, g:has(> [data-square])")
    before = parts.evaluate_all("all => all.map(e => e.outerHTML)")
    bench.hold(29, 27)
    bench.shows(CLASSIC.with_jumps({29: 27}))
    expect(bench.root).to_contain_text("Last edit: 1.18 shorter")  # 39.2251 less 38.0451
    assert not set(before) & set(parts.evaluate_all("all => all.map(e => e.outerHTML)"))
    bench.page.mouse.up()
    expect(bench.status).to_contain_text(
        "A new snake from 29 to 27. It takes 38.05 turns on average."
    )

    bench.drag(27, 20)  # an end
    bench.drag(29, 30)  # a start
    bench.shows(CLASSIC.with_jumps({30: 20}))
    bench.drag(30, 28)
    expect(bench.problem).to_contain_text("Square 28 already has the ladder from 28 to 84")
    bench.drag(80, None)
    bench.shows(CLASSIC.with_jumps({30: 20}).without(80))
    bench.press("Undo", "Undo", "Undo", "Redo")
    bench.shows(CLASSIC.with_jumps({29: 20}))


def test_a_drag_never_turns_a_jump_upside_down(bench):
    bench.drag(100, 5)
    expect(bench.problem).to_contain_text("ladder from 80 to 100 upside down")
    bench.drag(84, 5)
    bench.shows(CLASSIC.with_jumps({84: 5}))


def test_a_finger_does_the_same_on_a_phone(opened):
    with opened(**TOUCH) as bench:
        bench.tap(81)
        bench.tap(75)
        bench.shows(CLASSIC.with_jumps({81: 75}))
        bench.tap(75)
        bench.tap(3)
        bench.shows(CLASSIC.with_jumps({81: 3}))
        bench.tap(84)
        bench.press("New jump from here")
        bench.tap(2)
        bench.tap(47)
        bench.press("Remove it")
        bench.shows(CLASSIC.with_jumps({81: 3, 84: 2}).without(47))
        bench.press("Undo", *PANELS)
        bench.shows(CLASSIC.with_jumps({81: 3, 84: 2}))
        assert bench.page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        bench.slider("Rival’s dice").scroll_into_view_if_needed()
        expect(bench.root.locator("[data-result=mean]")).to_be_in_viewport()


@pytest.mark.parametrize("name", ["book/welcome", "book/play"])
def test_a_swipe_scrolls_and_never_edits(opened, name):
    with opened(name=name, **TOUCH) as bench:
        bench.swipe(81, 75)
        bench.swipe(43, 83)
        bench.page.wait_for_function("scrollY > 0")
        bench.shows(CLASSIC)
        bench.tap(47)  # nor with a jump in hand, which a scroll does not drop
        bench.swipe(47, 87)
        bench.shows(CLASSIC)
        bench.tap(48)
        bench.swipe(48, 42)
        bench.shows(CLASSIC.with_jumps({48: 26}).without(47))


def test_a_slider_follows_a_finger_that_moves_along_it_but_not_one_that_scrolls(opened):
    def along(share, rise=0):
        box = bench.slider("Sides").bounding_box()
        return {"x": box["x"] + share * box["width"], "y": box["y"] + box["height"] / 2 - rise}

    with opened(**TOUCH) as bench:
        bench.page.evaluate("scrollTo({top: 300, behavior: 'instant'})")
        bench.swipe(along(0.8), along(0.8, 150))
        bench.page.wait_for_function("scrollY > 300")
        bench.shows(CLASSIC)
        expect(bench.slider("Sides")).to_have_value("6")
        bench.swipe(along(0.2), along(1))
        bench.page.wait_for_url("**dice=1d30*")
        bench.page.touchscreen.tap(**along(0.02))
        bench.page.wait_for_url("**dice=1d2&*")


def test_on_a_phone_what_a_button_does_is_on_the_screen(opened):
    with opened(**TOUCH) as bench:
        for part in (bench.board, bench.root.locator(".snl-sketch")):
            expect(part).to_be_in_viewport(ratio=1)
        for title in PANELS:
            bench.press(title)
            expect(bench.root.get_by_role("group", name=title)).to_be_in_viewport(ratio=0.9)
        for name in ("Release 1,000 pieces", "Remove all jumps", "Let it play"):
            bench.press(name)
            expect(bench.board).to_be_in_viewport(ratio=0.99)
            expect(bench.status).to_be_in_viewport()


def test_a_tap_on_a_shaded_square_only_reads_it(opened):
    with opened(name="notebooks/03-absorbing-chains", **TOUCH) as bench:
        bench.tap(29)
        bench.tap(27)
        left = snl.Game(CLASSIC).remaining[27]
        expect(bench.status).to_have_text(f"Square 27: {left:.2f} turns left.")
        bench.shows(CLASSIC)
        bench.press("New jump from here")
        bench.tap(2)
        bench.shows(CLASSIC.with_jumps({27: 2}))


def test_the_keyboard_does_the_same_and_each_step_is_announced(bench):
    def keys(text):
        for key in text.split():
            bench.board.press(key)

    keys("ArrowRight Enter ArrowUp ArrowUp")
    bench.shows(CLASSIC.with_jumps({2: 22}))
    expect(bench.status).to_contain_text("Square 22. It takes")
    keys("Escape")
    bench.shows(CLASSIC)
    keys("Enter ArrowDown Enter")
    expect(bench.status).to_contain_text("A new snake from 22 to 19.")
    keys("ArrowDown ArrowLeft")
    expect(bench.status).to_contain_text("Square 1, ladder from 1 to 38.")
    keys("Delete")
    bench.shows(CLASSIC.with_jumps({22: 19}).without(1))
    keys("Control+z Control+z")
    bench.shows(CLASSIC)


def test_a_shorter_board_sets_jumps_aside_and_a_longer_one_brings_them_back(bench):
    bench.slider("Squares").fill("95")
    bench.shows(snl.Board(95, CLASSIC.without(80, 95, 98).jumps))
    expect(bench.root.locator(".snl-aside")).to_contain_text("3 jumps (80→100, 95→75, 98→78)")
    bench.drag(2, 22)
    for name, value in [("Squares", "400"), ("Sides", "30"), ("Dice", "3")]:
        bench.slider(name).fill(value)
    bench.shows(snl.Board(400, CLASSIC.jumps | {2: 22}), dice="3d30")
    expect(bench.root.locator(".snl-aside")).to_be_hidden()
    expect(bench.status).to_contain_text("may never finish")


def test_the_rules_and_the_books_boards(bench):
    bench.press("Type a board", "Rules")
    bench.root.get_by_label("A board from the book").select_option(label="five-by-five board")
    bench.shows(snl.boards.FIVE_BY_FIVE)
    bench.root.get_by_label("type its snakes").fill("3->19, 19 to 8\n22-7")
    bench.press("Use this board")
    for label, value in [("past the end", "bounce"), ("Roll again", "6"), ("Leave the start", "2")]:
        bench.root.get_by_label(label).select_option(value)
    bench.root.get_by_label("Start on").press("ArrowUp")
    bench.root.get_by_label("lead to another").check()
    board = snl.Board(25, {3: 19, 19: 8, 22: 7})
    rules = {"finish": "bounce", "again": 6, "enter": 2, "start": 1, "chained": True}
    bench.shows(board, **rules)
    bench.root.get_by_label("type its snakes").fill("3-19, 19-3")
    bench.press("Use this board")
    expect(bench.problem).to_contain_text("3→19→3 form a loop")
    bench.shows(board, **rules)


def test_a_slip_is_named_as_text_and_the_board_stays(opened):
    with opened("#size=60&jumps=3-20,<img src=x>") as bench:
        expect(bench.problem).to_contain_text("Cannot read “<img”")
        bench.shows(CLASSIC)
        bench.page.evaluate("location.hash = 'size=60&jumps=3-20&again=6&enter=6&chained=1'")
        kept = {"board": snl.Board(60, {3: 20}), "again": 6, "enter": 6}
        bench.shows(**kept)
        for link, words in {
            "size=401": "The size cannot be “401”",
            "jumps=3-20": "no size",
            "size=60&dice=4d6": "number of dice cannot be “4”",
            "finish=<b>x</b>&size=60": "“<b>x</b>”",
            "size=60&dice=2d6&enter=1": "enter cannot be “1”",
            "size=60&jums=3-20": "no part called “jums”",
            "size=60&jumps=3-2%": "“3-2%”",
        }.items():
            bench.page.evaluate("link => { location.hash = link }", link)
            expect(bench.problem).to_contain_text(words)
        bench.press("Type a board")
        bench.root.get_by_label("type its snakes").fill("4-14, <b>7</b>")
        bench.press("Use this board")
        expect(bench.problem).to_contain_text("“<b>7</b>”")
        expect(bench.root.get_by_label("type its snakes")).to_have_value("4-14, <b>7</b>")
        bench.page.get_by_role("heading", name="Links").locator("a").dispatch_event("click")
        bench.shows(**kept)


def test_hopeless_and_endless_games_say_so_and_the_page_goes_on(opened):
    wall = ",".join(f"{k}-1" for k in range(10, 16))
    with opened(f"#size=30&jumps={wall}") as bench:
        bench.press(*PANELS, "Release 1,000 pieces")
        expect(bench.root).to_contain_text("can never finish")
        expect(bench.status).to_contain_text("0 home, 1,000 stuck")
        walls = ",".join(f"{k}-0" for k in range(1, 400) if k % 6)
        bench.page.evaluate(f"location.hash = 'size=400&jumps={walls}'")
        bench.root.get_by_label("Players").select_option("4")
        bench.press("Release 1,000 pieces", "Roll for Red")
        expect(bench.root.locator("[data-result=median]")).to_have_text(re.compile(r"e5\d"))
        expect(bench.root).to_contain_text("too long to sum the chances")


def test_pieces_walk_climb_and_slide_and_their_chances_swing(bench):
    def chances():
        found = bench.root.locator(".snl-standing b").evaluate_all(
            "b => b.map(e => e.dataset.chance)"
        )
        return pytest.approx(list(map(float, found)), abs=1e-5)

    def first_wins(*starts):
        return snl.duel(*(snl.Game(CLASSIC, start=start) for start in starts), "alternate").first

    bench.root.get_by_label("Players").select_option("2")
    assert chances() == [0.5079115938699, 0.4920884061301]
    load_dice(bench, [4, 1, 2])
    bench.press("Roll for Red")
    assert bench.page.evaluate("document.querySelector('.snl-piece').getAnimations().length") == 0
    expect(bench.status).to_contain_text("Red rolls 4, lands on 4 and climbs to 14. Chances of")
    assert chances() == [1 - first_wins(0, 14), first_wins(0, 14)]

    bench.page.emulate_media(reduced_motion="no-preference")
    bench.press("Roll for Blue")
    assert bench.page.evaluate("document.querySelectorAll('.snl-piece')[1].getAnimations().length")
    expect(bench.status).to_contain_text("climbs to 38")
    bench.press("Roll for Red")
    expect(bench.status).to_contain_text("Turn 2: Red rolls 2, lands on 16 and slides to 6.")
    piece, square = bench.root.locator(".snl-piece").first.bounding_box(), bench.centre(6)
    assert piece["x"] < square["x"] < piece["x"] + piece["width"]
    assert piece["y"] < square["y"] < piece["y"] + piece["height"]


def test_a_game_is_played_to_its_end_under_house_rules(opened):
    with opened("#size=10&finish=bounce&again=6&enter=6") as bench:
        load_dice(bench, [2, 6, 5, 1])
        for story in [
            "Turn 1: Red rolls 2 and stays on 0.",
            "Turn 2: Red rolls 6, lands on 6 and rolls again.",
            "Turn 2: Red rolls 5 and lands on 9.",
            "Turn 3: Red rolls 1, lands on 10 and is home.",
        ]:
            bench.press("Roll")
            expect(bench.status).to_contain_text(story)
        expect(bench.root.get_by_role("button", name="Game over")).to_be_disabled()
        bench.root.locator(".snl-roll").dispatch_event("click")
        expect(bench.root.locator(".snl-banner")).to_contain_text("Home in 3 turns")
        bench.press("Play again")
        expect(bench.status).to_contain_text("A new game")


def test_a_thousand_pieces_pile_up_near_the_exact_mean(opened):
    with opened("#size=60&jumps=3-20,38-9&again=6") as bench:
        seeded = "let x = 1; Math.random = () => (x = (x * 48271) % 2147483647) / 2147483647"
        bench.page.evaluate(f"() => {{ {seeded} }}")
        bench.press("Release 1,000 pieces")
        expect(bench.status).to_contain_text("1,000 home")
        mean, error = map(float, re.findall(r"\d+\.\d+", bench.status.inner_text()))
        length = snl.Game(snl.Board(60, {3: 20, 38: 9}), again=6).length
        assert error == pytest.approx(length.std / 1000**0.5, rel=0.2)
        assert abs(mean - length.mean) < 4 * error
        assert bench.root.locator(".snl-bars").bounding_box()["height"] > 50


def test_the_computer_takes_its_turns_and_a_game_can_play_itself(opened):
    with opened("#size=10") as bench:
        bench.root.get_by_label("Players").select_option("computer")
        load_dice(bench, [1, 4, 2, 6])
        bench.press("Roll")
        expect(bench.status).to_contain_text("Blue rolls 4")
        bench.press("Let it play")
        expect(bench.root.locator(".snl-banner")).to_contain_text("Blue wins in 2 turns")
        expect(bench.root.locator(".snl-chart").last).to_contain_text("RedBlue")
        expect(bench.root.get_by_role("button", name="Let it play")).to_be_visible()


def test_the_trap_is_shown_and_a_slow_race_is_summed_to_its_end(opened):
    with opened("#size=100&dice=2d6") as bench:
        expect(bench.status).to_contain_text("The trap is 99")
        expect(bench.board.locator("[data-trap]")).to_have_attribute("data-trap", "99")
        bench.page.evaluate("location.hash = 'size=100&dice=3d30'")
        bench.press("Which die wins?")
        bench.slider("Rival’s dice").fill("3")
        bench.slider("Rival’s sides").fill("29")
        duel = snl.duel(*(snl.Game(snl.Board(100), dice) for dice in ("3d30", "3d29")))
        expect(bench.root).to_contain_text(f"leads, {duel.second:.2%} to {duel.first:.2%}")


def test_a_hurried_last_move_still_wins_and_a_stuck_player_is_passed_over(opened):
    with opened("#size=10&dice=2d6") as bench:
        bench.root.get_by_label("Players").select_option("2")
        load_dice(bench, [4, 5, 1, 1, 4, 4])
        bench.press("Roll for Red", "Roll for Blue")
        bench.page.emulate_media(reduced_motion="no-preference")
        bench.root.get_by_role("button", name="Roll for Blue").dblclick()
        expect(bench.root.locator(".snl-banner")).to_contain_text("Blue wins in 2 turns")


def test_what_is_begun_and_left_changes_nothing(bench):
    bench.drag(33)
    load_dice(bench, [2])
    bench.press("Roll", "Type a board")
    bench.drag(7)
    for key in ["ArrowUp", "ArrowUp", "Tab"]:
        bench.board.press(key)
    bench.shows(CLASSIC)

    piece = bench.root.locator(".snl-piece").get_attribute("style")
    for size in (60, 100):
        bench.slider("Squares").evaluate(
            f"e => {{ e.value = {size}; e.dispatchEvent(new Event('input')) }}"
        )
    expect(bench.root.locator(".snl-piece")).to_have_attribute("style", piece)


def test_the_game_is_taken_away(opened):
    with opened(name="book/welcome", permissions=["clipboard-read", "clipboard-write"]) as bench:
        page, board = bench.page, CLASSIC.with_jumps({29: 27})
        bench.drag(29, 27)
        assert page.url.endswith("welcome.html")
        bench.press("Share", "Copy the Python")
        exec(page.evaluate("navigator.clipboard.readText()"), made := {})
        assert made["game"] == snl.Game(board)
        with page.expect_download() as saved:
            bench.press("Save the board as CSV")
        assert snl.Board.read(saved.value.path()) == board

        page.evaluate("() => { print = () => {} }")
        bench.press("Print the board")
        [sheet] = PdfReader(io.BytesIO(page.pdf())).pages
        assert "100" in sheet.extract_text()
        assert "It takes 38.05 turns" in " ".join(sheet.extract_text().split())
        assert "lesson" not in sheet.extract_text()

        bench.press("Copy the link")
        page.goto(page.evaluate("navigator.clipboard.readText()"))
        assert "/book/play.html#size=100&jumps=1-38," in page.url
        bench.shows(board)


def test_the_full_screen_fits_a_projector(bench):
    bench.root.get_by_label("Players").select_option("2")
    bench.press("Position", "Full screen", "Roll for Red")
    bench.page.wait_for_function("document.fullscreenElement")
    assert bench.root.evaluate("e => [e.scrollWidth, e.scrollHeight <= 720]") == [1280, True]
    for panel in bench.root.locator(".snl-panel:visible").all():
        expect(panel).to_be_in_viewport(ratio=0.99)
    assert bench.board.bounding_box()["height"] > 550
    bench.drag(29, 27)
    bench.shows(CLASSIC.with_jumps({29: 27}))
    bench.press("Leave full screen")
    bench.page.wait_for_function("!document.fullscreenElement")


@pytest.mark.parametrize(("scheme", "size"), [("light", PROJECTOR), ("dark", PHONE)])
def test_axe_finds_nothing_with_everything_open(opened, scheme, size):
    with opened(viewport=size, origin="http", color_scheme=scheme) as bench:
        bench.root.get_by_label("Players").select_option("4")
        bench.press(*PANELS, "Roll for Red", "Release 1,000 pieces")
        bench.slider("Turn").fill("5")
        bench.slider("Squares").fill("90")
        bench.root.get_by_label("type its snakes").fill("x")
        bench.press("Use this board")
        assert violations(bench.tab) == []
        bench.tab.problems.clear()  # axe fetches the theme's imports from the wrong folder


def test_without_javascript_a_still_shows(opened):
    with opened(java_script_enabled=False) as bench:
        still = bench.page.locator(".snl-workbench img")
        expect(still).to_be_visible()
        assert still.evaluate("img => img.naturalWidth") > 0
        bench.tab.problems.clear()  # the scripts that were not loaded
