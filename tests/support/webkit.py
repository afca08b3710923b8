"""WebKitGTK on a virtual screen, driven by its WebDriver. It has Safari's engine, but is not an iPhone."""

import json
import os
import shutil
import signal
import subprocess
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection

from tests.support.servers import free_port

INSTALLED = all(map(shutil.which, ("WebKitWebDriver", "xvfb-run")))


class DriverError(Exception):
    pass


class WebKit:
    def __init__(self, port):
        self.port, self.session = port, ""
        self.until(lambda: self.send("/status", method="GET"))
        self.session = "/session/" + self.send("/session", {"capabilities": {}})["sessionId"]

    def send(self, path, body=None, method="POST"):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=120)) as driver:
            driver.request(method, self.session + path, None if body is None else json.dumps(body))
            reply = driver.getresponse()
            value = json.load(reply)["value"]
        if reply.status != 200:
            raise DriverError(value)
        return value

    def until(self, attempt, seconds=120):
        give_up, fault = time.monotonic() + seconds, None
        while time.monotonic() < give_up:
            try:
                if found := attempt():
                    return found
            except (DriverError, ConnectionError) as error:
                fault = error
            time.sleep(0.2)
        raise AssertionError(f"{fault}: {self.session and self.text()}")

    def goto(self, url):
        self.send("/url", {"url": url})

    def run(self, script):
        return self.send("/execute/sync", {"script": script, "args": []})

    def text(self):
        return " ".join(self.run("return document.body.innerText").split())

    def says(self, text):
        self.until(lambda: text in self.text())

    def _act(self, xpath, action, body):
        def attempt():
            [element] = self.send("/element", {"using": "xpath", "value": xpath}).values()
            return self.send(f"/element/{element}/{action}", body) or True

        self.until(attempt)

    def tap(self, name):
        named = f'[@aria-label="{name}" or starts-with(normalize-space(), "{name}")]'
        self._act(f"(//button|//a|//input){named}[not(ancestor-or-self::*[@hidden])]", "click", {})

    def fill(self, name, text):
        self._act(f'//input[@name="{name}"]', "value", {"text": text})


@contextmanager
def webkit(home):
    port = free_port()
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", "--host=127.0.0.1", f"--port={port}"]
    alone = {name: value for name, value in os.environ.items() if not name.lower().endswith("_proxy")}
    alone |= {"HOME": str(home), "NO_AT_BRIDGE": "1", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    with subprocess.Popen(command, env=alone, start_new_session=True) as driver:
        try:
            yield WebKit(port)
        finally:
            with suppress(ProcessLookupError):
                os.killpg(driver.pid, signal.SIGTERM)
