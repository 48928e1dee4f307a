import os
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest


@contextmanager
def serving(home, *options):
    """Run the command for a user whose data folder is under `home`."""
    command = [sys.executable, "-m", "jidhr", "serve", "--port", "0", *map(str, options)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    folders = dict.fromkeys(["XDG_DATA_HOME", "WIN_PD_OVERRIDE_LOCAL_APPDATA"], str(home))
    folders |= {"HOME": str(home)} if sys.platform == "darwin" else {}
    with subprocess.Popen(command, env=os.environ | folders, **pipes) as server:
        try:
            address = server.stdout.readline().split()[-1]
            with httpx.Client(base_url=address, timeout=120, trust_env=False) as client:
                yield server, client
        finally:
            server.kill()


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C cannot be sent to one process")
def test_it_serves_the_sample_and_a_workspace_at_the_address_that_it_prints(tmp_path):
    with serving(tmp_path) as (server, client):
        assert client.base_url.host == "127.0.0.1"
        assert len(client.get("/api/search?q=عمان").json()["clusters"]) > 1
        assert client.get("/", headers={"Host": "example.org"}).status_code == 400
        client.post("/data/collections", files={"file": ("a.txt", "نص".encode())})
        server.send_signal(signal.SIGINT)
        output, messages = server.communicate(timeout=60)
    assert (server.returncode, output) == (0, "")
    assert "Traceback" not in messages and "q=" not in messages
    assert len(list(tmp_path.glob("**/jidhr/workspace/collections/*/files/a.txt"))) == 1


@pytest.mark.parametrize(
    ("options", "status"), [("--no-workspace", 404), ("--source sample --workspace", 200)]
)
def test_the_workspace_can_be_turned_off_and_on(tmp_path, options, status):
    with serving(tmp_path, *options.split()) as (_, client):
        assert client.get("/data").status_code == status


def test_a_port_that_is_taken(run_jidhr):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = run_jidhr("serve", "--port", port)
    assert done.returncode == 1
    assert done.stderr == f"jidhr: Port {port} is in use: choose another with --port.\n"


@pytest.mark.parametrize("option", ["--source", "--model"])
def test_a_missing_source_or_model_stops_it_at_once(run_jidhr, tmp_path, option):
    done = run_jidhr("serve", "--port", 0, option, tmp_path / "absent")
    assert (done.returncode, done.stdout) == (1, "")
    assert "absent" in done.stderr
