"""The pocket edition on a static host under a path, and a Chromium phone whose storage outlives it."""

import shutil
import subprocess
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.support.browser import launch_options
from tests.support.servers import CHECKOUT, REFEREE
from tests.support.site import FOUR
from tests.support.table_in_browser import Table

PATH = "/family/cards/"
READ = "url => fetch(url).then(reply => reply.text())"
PATIENCE = 60_000  # ms, since Python starts slowly on a busy machine


def build(site, checkout=CHECKOUT):
    subprocess.run([*REFEREE, "pocket", site], cwd=checkout, check=True)
    return site


class _Files(SimpleHTTPRequestHandler):
    """As GitHub Pages would, but with nothing compressed."""

    def __init__(self, host, *arguments):
        self.host = host
        super().__init__(*arguments)

    def translate_path(self, path):
        self.directory = str(self.host.site)
        inside = path.startswith(PATH) and not self.host.withheld(path)
        return super().translate_path("/" + path.removeprefix(PATH) if inside else "/nowhere")

    def send_error(self, code, *_):
        page = Path(self.host.site, "404.html").read_bytes() if self.path.startswith(PATH) else b""
        self.send_response(code)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        self.wfile.write(page if self.command == "GET" else b"")

    def send_head(self):
        del self.headers["If-Modified-Since"]  # two sites made in one second would look alike
        return super().send_head()

    def copyfile(self, source, to):
        self.host.sent.append((self.path, len(content := source.read())))
        to.write(content)

    def log_message(self, *_):
        pass


class Host:
    """On loopback, which a browser trusts as it would HTTPS. It keeps its port when started again."""

    def __init__(self, site):
        self.site, self.port, self.sent, self.server = site, 0, [], None
        self.withheld = lambda path: False
        self.start()
        self.url = f"http://127.0.0.1:{self.port}{PATH}"

    def start(self, site=None):
        self.stop()
        self.site = site or self.site
        self.server = ThreadingHTTPServer(("127.0.0.1", self.port), partial(_Files, self))
        self.port = self.server.server_port
        threading.Thread(target=self.server.serve_forever, args=(0.05,), daemon=True).start()

    def stop(self):
        if self.server:
            self.server.shutdown()
            self.server.server_close()
        self.server = None


@contextmanager
def hosting(site):
    host = Host(site)
    try:
        yield host
    finally:
        host.stop()


class PocketPhone:
    """`faults` collects script errors and policy violations, and `asked` every address asked for."""

    def __init__(self, chromium, profile, url, **options):
        self.chromium, self.profile, self.url, self.options = chromium, profile, url, options
        self.faults, self.asked = [], []
        self.switch_on()

    def switch_on(self):
        self.context = self.chromium.launch_persistent_context(
            self.profile,
            base_url=self.url,
            viewport={"width": 390, "height": 664},
            has_touch=True,
            is_mobile=True,
            **launch_options(),
            **self.options,
        )
        self.context.set_default_timeout(PATIENCE)
        self.context.on("weberror", lambda fault: self.faults.append(str(fault.error)))
        self.context.on("request", lambda request: self.asked.append(request.url))
        self.context.on(
            "console", lambda line: "Security Policy" in line.text and self.faults.append(line.text)
        )
        self.use(self.context.pages[0])

    def use(self, page):
        self.page, self.table = page, Table(page)
        self.tools = self.context.new_cdp_session(page)
        self.tools.send("ServiceWorker.enable")

    def restart(self):
        self.context.close()
        self.switch_on()

    def remove(self):
        self.context.close()
        shutil.rmtree(self.profile, ignore_errors=True)

    def stop_worker(self):
        self.tools.send("ServiceWorker.stopAllWorkers")

    def install(self):
        self.page.goto("")
        self.page.wait_for_url("**/games/new")

    def limit_storage(self, size):
        origin = self.url.removesuffix(PATH)
        self.tools.send(
            "Storage.overrideQuotaForOrigin", {"origin": origin} | ({"quotaSize": size} if size else {})
        )

    def read(self, address):
        return self.page.evaluate(READ, urljoin(self.url, address))

    def restore(self, backup):
        self.page.goto("backups")
        self.page.get_by_label("A backup that you downloaded").set_input_files(backup)
        self.table.tap("Replace with this file")
        asked = self.table.control("Replace everything")
        expect(asked.or_(self.page.locator(".flash"))).to_be_visible(timeout=5 * PATIENCE)
        if asked.is_visible():
            asked.tap()

    def wait_for_the_rest(self):
        for _ in range(PATIENCE // 500):
            if "Everything works with no signal" in self.read("phone"):
                return
            self.page.wait_for_timeout(500)
        raise AssertionError("the rest never arrived")

    def start_game(self, rules="partnership", players=FOUR):
        self.page.goto(f"games/new?rules={rules}")
        for seat, name in enumerate(players, 1):
            self.page.get_by_label(f"Seat {seat}", exact=True).fill(name)
        self.table.tap("Start the game")
        expect(self.page.locator(".totals")).to_be_visible(timeout=PATIENCE)

    def download(self, name):
        with self.page.expect_download() as arriving:
            self.table.control(name).first.tap()
        arriving.value.save_as(saved := Path(self.profile).parent / arriving.value.suggested_filename)
        return saved

    def says(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible(timeout=PATIENCE)
