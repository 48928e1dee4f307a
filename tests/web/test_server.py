import pytest
import uvicorn

import jidhr
from jidhr.web import serve
from jidhr.web.site import Site


@pytest.fixture
def workspace_of(monkeypatch):
    """Set a server up without running it, and return its workspace."""

    def set_up(**settings):
        apps = []
        monkeypatch.setattr(Site, "prepare_rest", lambda site: None)
        monkeypatch.setattr(uvicorn.Server, "run", lambda it, _: apps.append(it.config.app))
        serve(port=0, on_ready=str, **settings)
        return apps[0].state.site.workspace

    return set_up


@pytest.mark.parametrize(
    "settings",
    [
        {"sources": ["sample"]},
        {"host": "127.0.0.2"},
        {"allowed_hosts": ["example.org"]},
        {"allowed_origins": ["https://example.org"]},
        {"path": "/jidhr"},
    ],
)
def test_a_published_server_has_no_workspace_unless_asked(workspace_of, settings, tmp_path):
    assert workspace_of(**settings) is None
    assert workspace_of(**settings, workspace=tmp_path).folder == tmp_path


def test_nor_has_one_with_a_model(workspace_of):
    assert workspace_of(model=jidhr.Classifier().fit(["فاز", "سعر"], ["أ", "ب"])) is None
