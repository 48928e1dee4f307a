import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import islice

from jidhr import Result, sample


class Stuck:
    name = "stuck"

    def __init__(self):
        self.released = threading.Event()

    def search(self, query, limit):
        assert self.released.wait(120)
        return [Result(title=query)]


def test_a_stuck_engine_holds_up_nobody_else(start):
    stuck = Stuck()
    client = start(["sample", stuck])
    with ThreadPoolExecutor(85) as pool:
        asked = [pool.submit(client.get, "/api/search?q=عين&source=stuck") for _ in range(85)]
        try:
            # Sixteen are at work and 64 wait, so the rest are turned away.
            refused = [each.result() for each in islice(as_completed(asked, 120), 5)]
            assert {(each.status_code, each.headers["retry-after"]) for each in refused} == {
                (503, "5")
            }
            for path in ("/?q=عين", "/words?text=عين", "/api/search?q=عين", "/healthz"):
                assert client.get(path).status_code == 200
        finally:
            stuck.released.set()
    assert [each.result().status_code for each in asked].count(200) == 80


def test_visitors_at_once_get_what_each_would_alone(client):
    paths = [f"{page}?q={query}" for page in ("/", "/api/search") for query in sample.QUERIES]
    alone = [client.get(path).text for path in paths]
    with ThreadPoolExecutor(32) as pool:
        assert [reply.text for reply in pool.map(client.get, paths * 3)] == alone * 3
