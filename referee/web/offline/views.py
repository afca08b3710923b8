"""The server's side of static/js/worker.js, which keeps a few pages on the phone."""

from flask import Blueprint, Response, current_app, g, render_template, request, send_from_directory

from referee.web import access
from referee.web.live import stamp

blueprint = Blueprint("offline", __name__)

KEPT_AS = {"table.page": "table", "scoresheet.page": "sheet", "rule_book.page": "book"}


@blueprint.app_template_global()
def can_keep_pages() -> bool:
    """A browser allows a service worker only in a secure context, and sends this header only there."""
    return request.is_secure or "Sec-Fetch-Dest" in request.headers


@blueprint.get("/worker.js")
def worker() -> Response:
    """At the root, since a service worker covers only the addresses beside and below its own."""
    assert current_app.static_folder
    return send_from_directory(
        current_app.static_folder, "js/worker.js", mimetype="text/javascript", max_age=0
    )


@blueprint.get("/offline")
def page() -> str:
    return render_template("offline/page.html")


@blueprint.after_app_request
def label(response: Response) -> Response:
    if "roles" in g and not access.is_poll() and response.status_code < 500:
        # When a phone's rights change, as when its link is reset, it throws out what it kept.
        response.headers["X-Rights"] = stamp(sorted(map(repr, g.roles.items())))
        if g.roles and request.endpoint in KEPT_AS:
            response.headers["X-Keep"] = KEPT_AS[request.endpoint]
    return response
