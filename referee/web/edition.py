"""Whether a server runs the app, or the phone itself."""

from flask import current_app


def is_pocket() -> bool:
    return bool(current_app.config["POCKET"])
