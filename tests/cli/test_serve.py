import signal
import socket
import subprocess
import sys

import httpx
import pytest


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl+C cannot be sent to one process")
def test_it_serves_the_sample_at_the_address_that_it_prints():
    command = [sys.executable, "-m", "jidhr", "serve", "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as server:
        try:
            address = server.stdout.readline().split()[-1]
            assert address.startswith("http://127.0.0.1:")
            with httpx.Client(base_url=address, timeout=120, trust_env=False) as client:
                assert len(client.get("/api/search?q=عمان").json()["clusters"]) > 1
                assert client.get("/", headers={"Host": "example.org"}).status_code == 400
            server.send_signal(signal.SIGINT)
            output, messages = server.communicate(timeout=60)
        finally:
            server.kill()
    assert (server.returncode, output) == (0, "")
    assert "Traceback" not in messages and "q=" not in messages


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
