import json
import os
import signal
import subprocess
import sys
import time

import pytest

from jidhr.formats import write_table

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and terminals")
COMMAND = [sys.executable, "-m", "jidhr", "stem"]
LINE = "ذهب المعلمون إلى المدرسة\n"


def test_standard_input_in_any_locale(run_jidhr):
    locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = run_jidhr("stem", "--stemmer", "root", stdin=(LINE * 2).encode("cp1256"), env=locale)
    assert (done.stdout, done.stderr) == (
        "ذهب علم درس\n" * 2,
        "Read 2 lines from standard input.\n",
    )


def test_the_users_own_words_and_stop_words(run_jidhr, tmp_path):
    (tmp_path / "words.txt").write_text("المدرسة\n", encoding="utf-8")
    (tmp_path / "stop.txt").write_text("ذهب إلى\n", encoding="utf-8")
    lists = ("--words", "words.txt", "--stop-words", "stop.txt")
    done = run_jidhr("stem", "--stemmer", "root", "--json", *lists, stdin=LINE, cwd=tmp_path)
    assert json.loads(done.stdout) == {"text": LINE.strip(), "terms": "علم المدرسة"}


def test_an_output_never_replaces_an_input(run_jidhr, tmp_path):
    (tmp_path / "a.txt").write_text(LINE, encoding="utf-8")
    for arguments in (["a.txt"], ["--stop-words", "a.txt"]):
        done = run_jidhr("stem", *arguments, "-o", "./a.txt", cwd=tmp_path)
        assert (done.returncode, "also an input" in done.stderr) == (1, True)
    assert (tmp_path / "a.txt").read_text("utf-8") == LINE


@posix_only
def test_a_closed_pipe_ends_quietly(tmp_path):
    (tmp_path / "a.txt").write_text(LINE * 100_000, encoding="utf-8")
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, tmp_path / "a.txt"], **pipes) as process:
        assert process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


@posix_only
@pytest.mark.parametrize(
    ("name", "send"), [("SIGINT", "killpg"), ("SIGTERM", "killpg"), ("SIGTERM", "kill")]
)
def test_a_signal_ends_the_command_quietly_and_leaves_nothing(tmp_path, name, send):
    number = getattr(signal, name)
    with subprocess.Popen(
        [*COMMAND, "-j", "2", "-o", tmp_path / "out.csv"],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not list(tmp_path.glob("jidhr-*/sample")):
            process.stdin.write(LINE.encode() * 25_000)
        process.stdin.flush()
        time.sleep(0.3)
        getattr(os, send)(process.pid, number)
        assert process.stderr.read() == b""
    assert process.returncode == 128 + number
    assert not list(tmp_path.iterdir())


@posix_only
def test_a_terminal_sees_progress(tmp_path):
    screen, terminal = os.openpty()
    command, env = [*COMMAND, "-j", "1", "-o", tmp_path / "out.txt"], os.environ | {"TERM": "xterm"}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=terminal, env=env) as process:
        process.stdin.write(LINE.encode() * 50_000)
        time.sleep(0.6)
    os.set_blocking(screen, False)
    assert "Stemming" in os.read(screen, 10_000).decode()
    os.close(screen)
    os.close(terminal)


@posix_only
@pytest.mark.parametrize("source", ["in.csv", "in.xlsx"])
def test_a_full_disk_under_a_workbook_is_one_sentence(tmp_path, source):
    def limit_files():
        import resource

        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    rows = [{"text": f"{number} {LINE}"} for number in range(5000)]
    write_table(tmp_path / source, ["text"], rows)
    done = subprocess.run(
        [*COMMAND, source, "-o", "out.xlsx"],
        capture_output=True,
        cwd=tmp_path,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        preexec_fn=limit_files,
        check=False,
    )
    assert (done.returncode, done.stderr) == (1, b"jidhr: Cannot write out.xlsx: File too large.\n")
    assert [path.name for path in tmp_path.iterdir()] == [source]


def test_the_command_says_what_it_read_and_what_it_guarded(run_jidhr, tmp_path):
    (tmp_path / "a.csv").write_text(f"تقرير\n\nم,النص\n1,@user {LINE}2,\n", "utf-8")
    first, second = run_jidhr("stem", "a.csv", "-o", "b.csv", cwd=tmp_path).stderr.splitlines()
    assert first == (
        "Read 2 rows from a.csv (header in row 3, text 'النص'). Of these: 1 without text."
    )
    assert second.startswith("Put an apostrophe before 1 cell ")


def test_the_user_may_insist_on_garbled_text(run_jidhr):
    assert "--allow-garbled" in run_jidhr("stem", stdin="??? ????? ???").stderr
    assert run_jidhr("stem", "--allow-garbled", stdin="??? ????? ???").returncode == 0
