"""A real server on loopback, and Chromium phones that reach it over plain http by name."""

import os
import shutil
import threading
from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import sync_playwright
from waitress import wasyncore
from waitress.server import create_server

# Loopback by number is a secure context, which would hide what plain http lacks.
HOST = "kitchen.test"


def launch_options():
    path = os.environ.get("REFEREE_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    rules = (
        f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
    )
    return {"executable_path": path, "args": [rules, "--no-proxy-server"]}


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(**launch_options())
        yield browser
        browser.close()


@contextmanager
def serving(app, port=0):
    """Yields the server's address."""
    sockets = {}
    server = create_server(app, map=sockets, host="127.0.0.1", port=port)
    app.config["HOST"] = "127.0.0.1"
    stop = threading.Event()

    def run():
        while not stop.is_set():
            wasyncore.loop(timeout=0.05, map=sockets, count=1)
        server.task_dispatcher.shutdown()
        wasyncore.close_all(sockets)

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    try:
        yield f"http://{HOST}:{server.effective_port}"
    finally:
        stop.set()
        thread.join()


def new_phone(browser, base_url, size=(360, 640), **options):
    """A page in a context of its own. `page.faults` collects script errors and policy violations."""
    viewport = {"width": size[0], "height": size[1]}
    context = browser.new_context(
        base_url=base_url, viewport=viewport, has_touch=True, is_mobile=True, **options
    )
    context.set_default_timeout(15_000)
    page = context.new_page()
    page.faults = []
    page.on("pageerror", lambda error: page.faults.append(str(error)))
    page.on("console", lambda line: "Content Security Policy" in line.text and page.faults.append(line.text))
    return page


def overflow(page):
    """How far the page would scroll, across and down."""
    size = page.viewport_size
    width, height = page.evaluate(
        "[document.documentElement.scrollWidth, document.documentElement.scrollHeight]"
    )
    return max(0, width - size["width"]), max(0, height - size["height"])


def axe_violations(page):
    found = Axe().run(page).response["violations"]
    return [(violation["id"], [node["html"][:120] for node in violation["nodes"]]) for violation in found]
