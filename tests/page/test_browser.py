"""The page in headless Chromium."""
import shutil
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from served import eventually, results_of_line, untimed


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    # Its sandbox does not start as root. No name resolves, so it reaches nothing but the run.
    for argument in ("--headless", "--no-sandbox", "--disable-gpu", "--disable-dev-shm-usage",
                     "--no-proxy-server", "--disable-background-networking",
                     "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                     "--window-size=1280,900"):
        options.add_argument(argument)
    with webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options) as driver:
        yield driver


class Page:
    def __init__(self, browser, run):
        self.browser = browser
        browser.get(run.url)
        eventually(lambda: self.text("#fields"))

    def find(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector)

    def text(self, selector):
        return self.browser.execute_script(
            "return document.querySelector(arguments[0])?.textContent ?? ''", selector)

    def shows(self, selector, text):
        eventually(lambda: text in self.text(selector))

    def picture(self):
        return self.browser.execute_script("return canvas.toDataURL()")

    def pixel(self, x, y):
        return self.browser.execute_script(
            "return [...canvas.getContext('2d').getImageData(...arguments, 1, 1).data]", x, y)[:3]

    def enter(self, name, text):
        self.find(f"#option-{name}").send_keys(Keys.CONTROL, "a", Keys.NULL, text, Keys.ENTER)

    def click_at(self, x, y):
        canvas = self.find("canvas")
        width, height = canvas.get_property("width"), canvas.get_property("height")
        scale = min(canvas.size["width"] / width, canvas.size["height"] / height)
        webdriver.ActionChains(self.browser).move_to_element_with_offset(
            canvas, round((x - width / 2) * scale), round((y - height / 2) * scale)
        ).click().perform()


def test_the_picture_moves_until_the_run_ends(browser, serve):
    run = serve("corners", "scene", "--size", "160x120", "--fps", 10, address="127.0.0.1:0")
    page, pictures = Page(browser, run), set()
    eventually(lambda: pictures.add(page.picture()) or len(pictures) > 3)
    page.shows("#pace", "fps · latency")
    page.enter("max", "4")
    page.shows("caption", "corners: 4")
    run.interrupt()
    page.shows("#notice", "The run has ended")


def test_controls_change_the_results_and_the_line_reproduces_them(browser, serve, photo):
    run = serve("corners", photo)
    page = Page(browser, run)
    before = page.text("#summary")
    page.find("#control-min-distance [type=range]").send_keys(Keys.END)
    page.shows("#command-line", "--min-distance 100")
    page.find("#option-subpixel").click()
    page.find("#option-score").send_keys("s")
    page.shows("#command-line", "--subpixel --score shi-tomasi")
    assert page.text("#summary") != before
    results = results_of_line(page.text("#command-line"))
    assert results == untimed(run.results())
    page.shows("caption", f"corners: {len(results['corners'])}")

    page.enter("block", "4")
    page.shows("#control-block .refusal", "block is 4")
    assert "--block" not in page.text("#command-line")
    for name in ("min-distance", "subpixel", "score"):
        page.find(f"#control-{name} button").click()
    eventually(lambda: page.text("#summary") == before)
    assert not page.text("#control-block .refusal")


def test_a_click_on_a_red_object_finds_it(browser, serve, photo):
    ball = results_of_line(f"tarsier blobs {photo} --hsv 170:10,120:255,80:255")["blobs"][0]
    x, y = round(ball["x"]), round(ball["y"])
    run = serve("blobs", photo, "--range", "200:255", "--min-area", 20)
    page = Page(browser, run)
    eventually(lambda: page.pixel(x, y)[0] > 200)
    page.click_at(x, y)
    page.shows("#command-line", "--hsv")
    found, = run.results()["blobs"]
    assert abs(found["x"] - ball["x"]) < 1 and abs(found["y"] - ball["y"]) < 1
    assert found["area"] == pytest.approx(ball["area"], rel=0.1)

    page.enter("hsv", "160:20,100:255,80:255")
    page.shows("#command-line", "160:20")
    page.click_at(x, y)  # now on the mark at its centre
    eventually(lambda: "160:20" not in page.text("#command-line"))
    assert run.results()["blobs"] == [found]

    page.find("#mask").click()
    eventually(lambda: min(page.pixel(x, y)) > 240 and max(page.pixel(5, 5)) < 15)
    page.click_at(5, 5)
    eventually(lambda: min(page.pixel(5, 5)) > 240)


def test_a_click_on_a_hot_spot_finds_it_in_its_own_units(browser, serve):
    heat = [31000 if 20 <= x < 40 and 10 <= y < 30 else 29500 + y
            for y in range(48) for x in range(64)]
    Path("heat.pgm").write_text("P2 64 48 65535 " + " ".join(map(str, heat)))
    run = serve("blobs", "heat.pgm")
    page = Page(browser, run)
    eventually(lambda: page.pixel(30, 20)[0] > page.pixel(30, 20)[2] + 100)  # under its red mark
    page.click_at(30, 20)
    page.shows("#command-line", "--range 306")
    assert [blob["area"] for blob in run.results()["blobs"]] == [400]
    page.find("#control-range [type=range]").send_keys(Keys.HOME)
    page.shows("#command-line", "--range 29500:65535")


def test_names_show_as_text_and_the_page_fits_a_phone(browser, serve, photo):
    name = "<img src=x onerror=\"document.title='run'\"><b>&amp;" + 30 * "long" + ".ppm"
    shutil.copy(photo, name)
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                            {"width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": True})
    page = Page(browser, serve("blobs", name))
    assert page.text("#input") == name
    assert page.text("#input") in page.text("#fields")
    assert not browser.find_elements(By.TAG_NAME, "img") and browser.title == "tarsier blobs"
    assert browser.execute_script("return document.documentElement.scrollWidth") == 360
    browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def test_a_camera_has_sliders_that_fit_a_phone(browser, serve, camera):
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride",
                            {"width": 340, "height": 740, "deviceScaleFactor": 1, "mobile": True})
    page = Page(browser, serve("minmax", camera))
    for name in ("exposure", "gain", "focus", "white-balance"):
        page.find(f"#control-{name} [type=range]").send_keys(Keys.END)
        page.shows("#command-line", f"--{name}")
    page.shows("#fields", "focus_m 3")
    page.shows("#notice", "has no white balance")
    assert browser.execute_script(
        "return [...controls.values()].every(({node}) => node.scrollWidth <= node.clientWidth)")
    browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def test_the_page_tells_of_a_source_that_stalls_and_fails(browser, serve, camera):
    run = serve("minmax", camera)
    page = Page(browser, run)
    page.enter("exposure", "5000000")
    page.shows("#pace", "no frame for")
    Path("unplugged").touch()
    assert run.process.wait() == 1
    eventually(lambda: "ended" in page.find("body").get_attribute("class"))
    page.shows("#notice", "The run has failed: camera: the camera was unplugged")
