from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from tests.support.visitor import see_latest


def together(work, items):
    """Start `work` on every item at the same moment. Gives each result, or what was raised."""
    items = list(items)
    start = Barrier(len(items))

    def run(item):
        start.wait()
        return work(item)

    with ThreadPoolExecutor(len(items)) as threads:
        futures = [threads.submit(run, item) for item in items]
    see_latest()
    return [future.exception() or future.result() for future in futures]
