from werkzeug.routing import Rule

from referee.web.app import create_app
from tests.support.servers import close


def test_a_routes_address_is_compiled_once_and_only_when_it_is_linked_to(data, monkeypatch):
    compiled, compile = [], Rule._compile_builder
    monkeypatch.setattr(
        Rule, "_compile_builder", lambda rule, *rest: compiled.append(rule.endpoint) or compile(rule, *rest)
    )
    close(app := create_app(data))
    with app.test_request_context():
        assert [app.url_for("home.page", rule=n) for n in (1, 2)] == ["/games?rule=1", "/games?rule=2"]
    assert [endpoint for endpoint in compiled if endpoint != "static"] == ["home.page"]
