"""Work off a long backlog of ratings in the background, so that no page has to wait for it."""

import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from flask import Flask, Response, current_app, request

from scorekeeper.actions import backlog
from scorekeeper.web.access import current_club
from scorekeeper.web.stats.area import blueprint

RESULTS_IN_A_PAGE = 120
"""A page works off a backlog of up to so many results by itself."""
PAUSE_SECONDS = 0.01
"""Between two steps, in which taps and pages have the lock and the interpreter."""

_START = "start catching up"


@contextmanager
def catching_up(app: Flask) -> Iterator[None]:
    """Outside this, whoever reads the ratings first works them all out."""
    stopped, worker = threading.Event(), ThreadPoolExecutor(1, "ratings")

    def work_off(club_id: int) -> None:
        try:
            with app.app_context():
                while backlog.take_a_step(club_id) and not stopped.wait(PAUSE_SECONDS):
                    pass
        except Exception as error:  # The backlog is stored, and the next page starts on it again.
            app.logger.warning("The ratings could not be brought up to date: %s", error)

    app.extensions[_START] = lambda club_id: worker.submit(work_off, club_id)
    try:
        yield
    finally:
        del app.extensions[_START]
        stopped.set()
        worker.shutdown(cancel_futures=True)


def ratings_are_updating(kind: str) -> bool:
    """If so, a page must do without ratings and records for a moment."""
    start, club_id = current_app.extensions.get(_START), current_club().id
    if start is None or not backlog.is_longer_than(RESULTS_IN_A_PAGE, club_id, kind):
        return False
    start(club_id)
    return True


@blueprint.after_app_request
def _start_before_anyone_asks(response: Response) -> Response:
    if request.method == "POST" and (start := current_app.extensions.get(_START)):
        for club_id in backlog.clubs_left_behind():
            start(club_id)
    return response
