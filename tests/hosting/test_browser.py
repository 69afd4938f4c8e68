"""The real command and the real page in Chromium. It is one story, so that it needs one browser."""

import time
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

from nineTox.chronicle.loading import load
from nineTox.cli import main
from tests.hosting.kit import PATIENCE, Relay, chromium, host_process, page_text

ENTER, ESC = "\ue007", "\ue00c"
WAR = ("skirmish", "--players", "human,human", "--seed", 1, "--port", 0, "--ssh-port", 0)
FITS = """const box = document.querySelector(".xterm-screen").getBoundingClientRect();
const room = document.querySelector("#screen").getBoundingClientRect();
const fills = box.width > 0.93 * room.width && box.height > 0.93 * room.height;
const isInside = box.right <= room.right + 1 && box.bottom <= room.bottom + 1;
return fills && isInside && terminal.cols >= arguments[0] && terminal.rows >= arguments[1];"""


class Page:
    def __init__(self, browser):
        self.browser = browser

    def until(self, holds):
        deadline = time.monotonic() + PATIENCE
        while not holds():
            assert time.monotonic() < deadline, f"{self.notice}\n{page_text(self.browser)}"
            time.sleep(0.1)

    def sees(self, words):
        self.until(lambda: words in page_text(self.browser))

    @property
    def notice(self):
        return self.browser.find_element("id", "notice").text

    def type(self, keys):
        self.browser.switch_to.active_element.send_keys(keys)

    def tap(self, label):
        self.browser.find_element("xpath", f"//nav//button[text()='{label}']").click()

    def fits(self, width, height, least, mobile=False):
        device = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": mobile}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", device)
        self.until(lambda: self.browser.execute_script(FITS, *least))
        self.until(lambda: "? help" in page_text(self.browser).splitlines()[-1][-10:])


def test_a_guest_plays_through_a_drop_and_a_kill_and_then_on_a_phone():
    with chromium() as browser:
        page = Page(browser)
        with host_process(*WAR) as (host, links):
            url, save = links["seats"][0]["url"], Path(links["save"])
            relay = Relay(urlsplit(url).port)
            browser.get(relay.leads_to(url))
            page.sees("Galaxy")
            page.fits(1280, 800, (140, 45))
            assert "Your move" in browser.title
            assert not browser.find_element("id", "keys").is_displayed()
            loaded = browser.execute_script("return performance.getEntriesByType('resource')")
            assert {urlsplit(each["name"]).port for each in loaded} == {relay.port}
            assert not browser.get_log("browser")

            # Keys are lost on their way, or their answers are, or they are typed with no link.
            page.type("/")
            relay.delay = 0.15
            for keys, pause in (("one ", 0), ("two ", 0.2), ("three", 0)):
                page.type(keys)
                time.sleep(pause)
                relay.cut()
            relay.delay = 0
            page.type(ENTER)
            page.sees("League: one two three ")

            page.type(ESC + "e")
            page.until(lambda: page.type("y") or "Your move" not in browser.title)
            host.kill()
            page.until(lambda: "Trying again" in page.notice)
            page.type("9")  # at a screen that has gone

        assert load(save).log.state.turn == 1 and main(["verify", str(save)]) == 0
        with closing(relay), host_process(save) as (host, again):
            assert again == links
            page.until(lambda: not page.notice)
            page.sees("Waiting for")
            assert "Galaxy" in page_text(browser)

            browser.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": True})
            browser.get(links["seats"][1]["url"])
            page.fits(390, 720, (80, 24), mobile=True)
            page.tap("9")
            page.sees("The race")
            page.tap("Esc")
            page.sees("Galaxy")
            page.fits(844, 340, (80, 24), mobile=True)

            host.terminate()
            assert host.communicate(timeout=PATIENCE) == ("", "") and host.returncode == 0
            page.until(lambda: "The host has stopped" in page.notice)
