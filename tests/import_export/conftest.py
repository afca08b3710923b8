import pytest

from tests.support.importers import ByCommand, ByPreview


@pytest.fixture(params=[ByCommand, ByPreview], ids=["command", "preview"])
def bring(request, site, tmp_path):
    return request.param(site, tmp_path)
