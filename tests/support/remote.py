"""A `Visitor` of the real server, over loopback."""

import http.client
from contextlib import closing

from werkzeug import Client, Request, Response

from tests.support.visitor import Visitor

NO_ANSWER = (ConnectionError, http.client.HTTPException)


class RemoteVisitor(Visitor):
    def __init__(self, port, link=None):
        self.port = port
        self.client = Client(Request.application(self._forward))
        if link:
            self.open(link, follow_redirects=False)

    def _forward(self, request):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)) as server:
            path = request.full_path.rstrip("?")
            server.request(request.method, path, request.get_data(), dict(request.headers))
            answer = server.getresponse()
            return Response(answer.read(), answer.status, answer.getheaders())
