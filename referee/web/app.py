"""The app factory."""

import datetime
import pkgutil
from importlib import import_module
from pathlib import Path
from typing import Any

from flask import Flask, Response, abort, g, request
from flask_wtf.csrf import CSRFProtect

from referee import limits, web
from referee.backups.startup import attach
from referee.store import recount
from referee.store.db import begin_write
from referee.store.jobs import finish
from referee.web import assets, errors, hosting, templating
from referee.web.jobs.runner import Runner
from referee.web.routes import LazyRule

DEFAULTS = {
    "SESSION_COOKIE_SAMESITE": "Lax",
    "SESSION_REFRESH_EACH_REQUEST": False,
    "WTF_CSRF_TIME_LIMIT": None,  # a page left open overnight must still save
    "MAX_CONTENT_LENGTH": limits.FORM_BYTES,
    "SEND_FILE_MAX_AGE_DEFAULT": datetime.timedelta(days=7),
    # The library would choose zstd or a lighter Brotli over HTTPS, and both make a larger page than gzip.
    "COMPRESS_ALGORITHM": ["br", "gzip"],
    "COMPRESS_BR_LEVEL": 5,
    "COMPRESS_EVALUATE_CONDITIONAL_REQUEST": False,
    "HOST": "",
    "POCKET": False,  # run on the phone itself, with no server
    "RECOUNT_FIRST": True,  # after an upgrade; a server with threads does it beside the tables instead
    "JOB_SECONDS": 1.0,  # how long one request works at a long job
}


def create_app(data: Path, **settings: Any) -> Flask:
    app = Flask("referee", root_path=str(assets.ROOT))
    app.config.update(DEFAULTS, DEBUG=False)
    app.config.update(settings)
    if not app.config["POCKET"]:  # a phone starts from a snapshot, in which all is best done already
        app.url_rule_class = LazyRule
    templating.install(app)
    attach(app, data)
    if app.config["RECOUNT_FIRST"]:
        with app.app_context():
            finish(recount.keep_up())
    hosting.install(app)

    Runner(app)
    app.before_request(_check_input)
    CSRFProtect(app)
    app.before_request(_lock_for_writing)
    app.after_request(_protect)
    if not app.config["POCKET"]:
        from flask_compress import Compress

        Compress(app)
    errors.install(app)
    for module in pkgutil.walk_packages(web.__path__, f"{web.__name__}."):
        if module.name.endswith(".views"):
            app.register_blueprint(import_module(module.name).blueprint)
    return app


def _check_input() -> None:
    # A wrong host or address is refused before it can wait for the write lock.
    if request.routing_exception:
        raise request.routing_exception
    if request.mimetype == "multipart/form-data":
        importing = request.endpoint == "import_export.upload"
        request.max_content_length = limits.ZIP_BYTES if importing else limits.UPLOAD_BYTES
    if "\0" in request.path or any("\0" in text for texts in request.values.listvalues() for text in texts):
        abort(400, "Text cannot hold control characters.")


def _lock_for_writing() -> None:
    if request.method == "POST":
        begin_write()


def _protect(response: Response) -> Response:
    headers = response.headers
    if "etag" in g:
        response.set_etag(g.etag, weak=True)
        response.vary.add("X-Part")
    headers.setdefault("Cache-Control", "private, no-cache" if "etag" in g else "no-store")
    # A 304 keeps the policy of the page it confirms.
    if response.status_code != 304:
        headers.setdefault("Content-Security-Policy", assets.content_security_policy())
        headers["X-Content-Type-Options"] = "nosniff"
    return response
