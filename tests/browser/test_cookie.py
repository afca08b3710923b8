from referee.web.app import create_app
from tests.support.browser import serving
from tests.support.servers import close
from tests.support.site import Site


def test_one_browser_stays_in_two_servers_on_one_computer(open_phone, tmp_path):
    page, other = open_phone("/games"), create_app(tmp_path / "other")
    with serving(other) as url:
        page.goto(url + Site(other).link())
        assert [page.goto(games).status for games in ("/games", f"{url}/games")] == [200, 200]
    close(other)
