"""A worker cannot set a cookie, so the phone's one session is a file beside its games."""

from contextlib import suppress
from pathlib import Path

from flask import Flask, Request, Response, request
from flask.sessions import SecureCookieSession, SessionInterface, SessionMixin, session_json_serializer

UNSEEN = "pocket.unseen"  # in the environ of a page that is drawn ahead of time, and must leave no trace


class SessionFile(SessionInterface):
    def __init__(self, path: Path) -> None:
        self.path = path

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession:
        session = SecureCookieSession()
        with suppress(FileNotFoundError):
            session = SecureCookieSession(session_json_serializer.loads(self.path.read_text("utf-8")))
        if UNSEEN in request.environ:
            session.pop("_flashes", None)
        return session

    def save_session(self, app: Flask, session: SessionMixin, response: Response) -> None:
        if session.modified and UNSEEN not in request.environ:
            self.path.write_text(session_json_serializer.dumps(dict(session)), "utf-8")
