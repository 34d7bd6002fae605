"""Opens the pages of `xlit diff --html` in headless Chromium, and uses them with the mouse.

usage: html_report_check.py XLIT [FOLDER_FOR_SCREENSHOTS]

CHROMIUM names the browser if it is not `chromium` on the PATH.
"""

import base64
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np

XLIT = os.path.abspath(sys.argv[1])
SCREENSHOTS = Path(sys.argv[2]) if len(sys.argv) > 2 else None
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--window-size=1280,1100",
    "--remote-debugging-pipe",
]


class Browser:
    """One tab, driven through the DevTools protocol on descriptors 3 and 4."""

    def __init__(self, profile):
        command = [os.environ.get("CHROMIUM", "chromium"), *FLAGS, f"--user-data-dir={profile}"]
        if os.geteuid() == 0:
            command.append("--no-sandbox")  # It does not start as root otherwise.
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.unread, self.events, self.session = b"", [], {}
        tab = self.call("Target.createTarget", url="about:blank")
        self.session = self.call("Target.attachToTarget", flatten=True, **tab)
        for domain in ("Page", "Runtime", "Network"):
            self.call(f"{domain}.enable")

    def receive(self):
        while b"\0" not in self.unread:
            more = self.process.stdout.read1()
            if not more:
                raise RuntimeError("Chromium has ended")
            self.unread += more
        message, self.unread = self.unread.split(b"\0", 1)
        self.events.append(json.loads(message))
        return self.events[-1]

    def call(self, method, **params):
        request = {"id": 1, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        self.process.stdin.flush()
        while "id" not in (reply := self.receive()):
            pass
        if "error" in reply:
            raise RuntimeError(f"{method}: {reply['error']}")
        return reply["result"]

    def seen(self, method):
        return [event["params"] for event in self.events if event.get("method") == method]

    def open(self, path):
        self.events.clear()
        self.call("Page.navigate", url=path.as_uri())
        while not self.seen("Page.loadEventFired"):
            self.receive()

    def evaluate(self, script):
        result = self.call("Runtime.evaluate", expression=script, returnByValue=True)
        if "exceptionDetails" in result:
            raise RuntimeError(result["exceptionDetails"])
        return result["result"].get("value")

    def text(self, selector):
        return self.evaluate(f"document.querySelector('{selector}').textContent")

    def choose(self, selector, value, field="value"):
        self.evaluate(f"""{{
            const control = document.querySelector('{selector}');
            control.{field} = {value};
            for (const type of ['input', 'change']) control.dispatchEvent(new Event(type));
        }}""")

    def mouse(self, selector, down=0.5, across=0.5, click=False):
        """Moves to a point of an element, given as shares of its height and width."""
        box = self.evaluate(
            f"document.querySelector('{selector}').getBoundingClientRect().toJSON()"
        )
        point = {"x": box["x"] + across * box["width"], "y": box["y"] + down * box["height"]}
        self.call("Input.dispatchMouseEvent", type="mouseMoved", **point)
        for kind in ("mousePressed", "mouseReleased") if click else ():
            self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **point)

    def close(self):
        self.process.stdin.close()  # Chromium ends with its pipe.
        self.process.wait(timeout=60)
        self.process.stdout.close()


class HtmlReportTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        cls.folder = Path(cls.enterClassContext(scratch))
        cls.browser = Browser(cls.folder / "profile")
        cls.addClassCleanup(cls.browser.close)

    def show(self, expected, actual, code=1):
        """Opens the page for two arrays, or two dictionaries of them."""
        files = [self.folder / "expected.npz", self.folder / "actual.npz"]
        for file, values in zip(files, (expected, actual), strict=True):
            np.savez(file, **(values if isinstance(values, dict) else {"x": values}))
        self.page = self.folder / f"{self._testMethodName}.html"
        run = subprocess.run([XLIT, "diff", *files, "--html", self.page], capture_output=True)
        self.assertEqual(run.returncode, code, run.stderr)
        self.browser.open(self.page)

    def tearDown(self):
        if SCREENSHOTS:
            image = base64.b64decode(self.browser.call("Page.captureScreenshot")["data"])
            (SCREENSHOTS / f"{self._testMethodName}.png").write_bytes(image)
        self.assertEqual(self.browser.seen("Runtime.exceptionThrown"), [])
        requests = self.browser.seen("Network.requestWillBeSent")
        self.assertEqual([sent["request"]["url"] for sent in requests], [self.page.as_uri()])

    def assert_readout(self, start):
        self.assertEqual(" ".join(self.browser.text("#readout").split())[: len(start)], start)

    def test_planes_and_the_values_under_the_pointer(self):
        expected = np.arange(4 * 5 * 8, dtype=np.float32).reshape(4, 5, 8)
        actual = expected.copy()
        actual[2, 1, 6] = -1
        self.show(expected, actual)
        self.assert_readout("(2, 1, 6) expected 94 actual -1 error -95 mismatch")
        self.browser.mouse("#actual", 3.5 / 5, 0.5 / 8)
        self.assert_readout("(2, 3, 0) expected 104 actual 104 error 0 match")
        self.browser.choose("#index0", 0)
        self.assert_readout("(0, 3, 0) expected 24")
        self.browser.choose("#down", 0)
        self.browser.mouse("#error", 1.5 / 4, 7.5 / 8)
        self.assert_readout("(1, 3, 7) expected 71")
        self.browser.mouse("#worst tr:nth-child(2)", click=True)
        self.assert_readout("(2, 1, 6)")

    def error_colours(self, *shares):
        return self.browser.evaluate(f"""{list(shares)}.map((share) => {{
            const map = document.getElementById('error');
            return [...map.getContext('2d').getImageData(share * map.width, 30, 1, 1).data];
        }})""")

    def test_the_error_map_is_signed_and_shows_noise_as_faint(self):
        random = np.random.default_rng(1)
        expected = random.normal(size=(48, 64)).astype(np.float32)
        actual = (expected + random.normal(size=(48, 64)) / 1000).astype(np.float16)
        actual[:, 48:56] += 2
        actual[:, 56:] -= 2
        self.show(expected, actual)
        self.assertIn("Cause (region)", self.browser.text("#causes"))
        noise, higher, lower = self.error_colours(0.3, 0.8, 0.9)
        self.assertGreater(min(noise), 200)
        self.assertGreater(higher[0], higher[2] + 100)
        self.assertGreater(lower[2], lower[0] + 100)

    def test_the_chart_of_a_model_leads_to_its_entries(self):
        random = np.random.default_rng(1)
        layers = {f"layer.{i}": random.normal(size=(24, 64)).astype(np.float32) for i in range(30)}
        errors = [0.0005 * 1.05**i if i < 17 else 0.1 for i in range(30)]
        port = {
            name: (values + error * random.normal(size=values.shape)).astype(np.float16)
            for (name, values), error in zip(layers.items(), errors, strict=True)
        }
        self.show(layers, port)
        self.assertIn("First divergence: layer.17", self.browser.text("#divergence"))
        self.assertIn("layer.17", self.browser.text("#heading"))
        self.browser.mouse("#chart .target", click=True)
        self.assertRegex(self.browser.text("#heading"), "^layer.0 .*rounding noise")

    def test_one_mismatch_shows_in_a_small_page_of_16m_elements(self):
        expected = np.random.default_rng(1).normal(size=(4096, 4096)).astype(np.float32)
        actual = expected.copy()
        actual[3001, 77] = np.nan
        self.show(expected, actual)
        self.assertLess(self.page.stat().st_size, 4e6)
        self.browser.mouse("#error", 0.1, 0.1)
        self.browser.mouse("#error", 187.5 / 256, 4.8 / 256)
        self.assert_readout("(3001, 77)")
        self.browser.choose("#view", 1, field="selectedIndex")
        self.browser.mouse("#expected", 33.5 / 64, 32.5 / 64)
        self.assert_readout("(3002, 77)")

    def test_hostile_names_stay_text(self):
        names = [
            "</script><script>window.hacked=1</script>",
            "<img src=x onerror=window.hacked=1>",
            "<!--<script>@SCRIPT@\"'&amp;",
        ]
        self.show({name: np.ones(3) for name in names}, {name: np.arange(3.0) for name in names})
        for number, name in enumerate(names, 1):
            self.browser.mouse(f"#entries tr:nth-child({number})", click=True)
            self.assertEqual(self.browser.text(f"#entries tr:nth-child({number}) td"), name)
            self.assertIn(name, self.browser.text("#heading"))
        self.assertEqual(
            self.browser.evaluate("[window.hacked, document.images.length]"), [None, 0]
        )

    def test_every_kind_of_entry_can_be_shown(self):
        wave = np.sin(np.arange(1000) / 20)
        pairs = {
            "scalar": (np.int64(2**62 + 1), np.int64(2**62)),
            "empty": (np.zeros((0, 2)), np.zeros((0, 2))),
            "shape": (np.zeros(2), np.zeros(3)),
            "complex": (wave * 1j, wave * -1j),
            "pred": (wave > 0, wave > 0.5),
            "long": (wave, np.roll(wave, 30)),
        }
        self.show(*({name: pair[side] for name, pair in pairs.items()} for side in (0, 1)))
        self.assert_readout(f"() expected {2**62 + 1} actual {2**62} error -1")
        for number, name in enumerate(pairs, 1):
            self.browser.mouse(f"#entries tr:nth-child({number})", click=True)
            self.assertTrue(self.browser.text("#heading").startswith(name))
        self.browser.mouse("#actual", 2.5 / 32, 3.5 / 32)
        self.assert_readout("(67)")


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
