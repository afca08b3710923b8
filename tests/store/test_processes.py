import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

from benchmarks import kills
from tests.support.servers import running
from tests.support.wire import Tapped, WirePhone


def test_what_was_confirmed_survives_the_server_being_killed(site, data):
    count = kills.run(site, data, kills=5, phones=4)
    assert count["hands confirmed"] >= 5 and count["saves cut off"]
    assert (count["lost"], count["doubled"], count["misplaced"]) == (0, 0, 0)


def test_two_processes_serve_one_game_and_each_hand_lands_once(site, data):
    with running(data) as one, running(data) as other, ThreadPoolExecutor(4) as pool:
        ann, bob = (WirePhone(one.port, site.link()) for _ in range(2))
        slug = ann.start_game("ticket")
        # Each phone's repeat goes to the other process, with nothing but its cookie.
        twins = [WirePhone(other.port, **phone.headers) for phone in (ann, bob)]
        hands = [Tapped.at_random(random.Random(number)) for number in range(12)]
        for hand in hands:
            sent = []
            for phone, twin in zip((ann, bob), twins, strict=True):
                phone.request(f"/games/{slug}")
                twin.page = phone.page
                save = phone.queued(hand.fields)
                sent += [(phone, save), (twin, save)]
            assert [reply.status for reply in pool.map(lambda pair: pair[0].send(pair[1]), sent)] == [200] * 4
        ann.poll()
        twins[0].page = ann.page
        assert ann.poll().status == twins[0].poll().status == 304
    assert Tapped.stored(site.played(slug).game) == hands


def test_processes_that_start_together_on_no_data_agree_on_one_set_of_links(data, postgres, tmp_path):
    folder = tmp_path / "empty"
    if postgres:
        postgres.create("empty", folder)
    with ExitStack() as servers, ThreadPoolExecutor(3) as pool:
        started = list(pool.map(lambda _: servers.enter_context(running(folder)), range(3)))
        links = {next(line for line in each.stdout if "/join/" in line).split("/")[-1] for each in started}
    assert len(links) == 1
