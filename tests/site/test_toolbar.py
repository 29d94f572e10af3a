"""The buttons under an ordinary figure with sliders, on the built site."""

from browsing import PROJECTOR, new_tab
from playwright.sync_api import expect


def test_a_slider_plays_to_its_end_and_can_be_paused(browser, addresses):
    with new_tab(browser, addresses["file"], PROJECTOR) as tab:
        tab.page.clock.install()
        tab.open("notebooks/01-chuteless-and-ladderless")
        figure = tab.page.locator(".snl-slider").first
        control, picture = figure.get_by_role("slider"), figure.locator("img")
        last = control.get_attribute("max")
        control.fill(str(int(last) - 2))
        figure.get_by_role("button", name="Play").click()
        expect(control).to_have_value(last)
        expect(picture).to_have_attribute(
            "src", f"{figure.get_attribute('data-frames')}/{last}.webp"
        )

        figure.get_by_role("button", name="Play").click()  # from the end, it begins again
        figure.get_by_role("button", name="Pause").click()
        paused = control.input_value()
        tab.page.clock.run_for(5000)
        assert control.input_value() == paused != last
        assert tab.problems == []


def test_a_second_tap_leaves_a_full_screen_that_has_not_yet_opened(browser, addresses):
    with new_tab(browser, addresses["file"], PROJECTOR) as tab:
        tab.open("notebooks/07-duels")
        button = tab.page.locator(".snl-slider .snl-last").first
        button.evaluate("""(button) => {
          window.changes = 0;
          document.addEventListener("fullscreenchange", () => window.changes++);
          button.click();
          button.click();
        }""")
        tab.page.wait_for_function("changes === 2 && !document.fullscreenElement")
        expect(button).to_have_text("Full screen")
        assert tab.problems == []


def test_a_picture_that_is_slow_to_come_says_so(browser, addresses):
    with new_tab(browser, addresses["http"], PROJECTOR) as tab:
        tab.open("notebooks/01-chuteless-and-ladderless")
        figure, held = tab.page.locator(".snl-slider").first, []
        tab.page.route("**/*.webp", lambda route: held.append(route))
        figure.get_by_role("slider").press("End")
        expect(figure.locator("img")).to_have_css("opacity", "0.3")
        held[0].continue_()
        expect(figure.locator("img")).to_have_css("opacity", "1")


def test_full_screen_never_shrinks_the_picture_on_a_phone_held_sideways(browser, addresses):
    drawn = "img => Math.min(img.height, img.width * img.naturalHeight / img.naturalWidth)"
    with new_tab(browser, addresses["file"], {"width": 720, "height": 360}) as tab:
        tab.open("notebooks/12-your-board-your-rules")
        figure = tab.page.locator(".snl-slider").first
        before = figure.locator("img").evaluate(drawn)
        figure.get_by_role("button", name="Full screen").click()
        assert figure.locator("img").evaluate(drawn) >= min(before, 360)
        for control in figure.locator("input, button").all():
            expect(control).to_be_in_viewport(ratio=1)
