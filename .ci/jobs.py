"""Does each of jidhr's jobs once through its command, in the current folder, and checks the result.

python jobs.py main|extras
"""

import json
import subprocess
import sys
from pathlib import Path

import httpx

from jidhr import read, sample

JIDHR = Path(sys.executable).with_name("jidhr")
ARTICLES = Path(sample.__file__).with_name("articles.jsonl")
SPORT = "سجل المهاجم هدفين في المباراة"


def jidhr(command: str, *, gives: str = "", stdin: str = "") -> str:
    arguments = [ARTICLES if word == "ARTICLES" else word for word in command.split()]
    done = subprocess.run([JIDHR, *arguments], input=stdin, capture_output=True, encoding="utf-8")
    if done.returncode or gives not in done.stdout or "Warning" in done.stderr:
        sys.exit(f"jidhr {command} should give {gives!r}:\n{done.stdout[:1000]}{done.stderr}")
    return done.stdout


def check_rows(path: str, column: str) -> None:
    documents = list(read(path))
    assert len(documents) == len(sample.documents()), path
    assert column in documents[0].fields, (path, documents[0].fields)


def main() -> None:
    jidhr("--help", gives="dictionary")
    jidhr("search --help", gives="--source")
    jidhr("root والدان", gives="والدان\tولد")
    jidhr("analyze بمدارسهم", gives="مدرسة")
    jidhr("stem --stemmer root", stdin="يكتب المعلمون في الصحف", gives="كتب علم صحف")
    jidhr("tag", stdin=SPORT, gives="VERB")
    jidhr("stem ARTICLES -o articles.xlsx")
    jidhr("train articles.xlsx -o news.jidhr")
    jidhr("classify news.jidhr", stdin=SPORT, gives="رياضة")
    jidhr("classify news.jidhr articles.xlsx -o labelled.xlsx")
    check_rows("labelled.xlsx", "predicted")
    jidhr("suspects articles.xlsx")
    jidhr("topics articles.xlsx -o topics.xlsx --html topics.html")
    check_rows("topics.xlsx", "topic")
    jidhr("search الهلال --source articles.xlsx --no-clusters --sort id", gives="الهلال")
    jidhr("index articles.xlsx -o index")
    jidhr("search الهلال --source index --save results.xml", gives="الهلال الأحمر")
    jidhr("cluster results.xml", gives="الهلال الأحمر")
    jidhr("dictionary ARTICLES -o rules.txt", gives="stemmer_override")
    assert "المدارس => مدرسة\n" in Path("rules.txt").read_text("utf-8")
    serve()


def serve() -> None:
    command = [JIDHR, "serve", "--port", "0", "--source", "index", "--model", "news.jidhr"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = server.stdout.readline().split()[-1]
            with httpx.Client(base_url=address, timeout=300, trust_env=False) as client:
                page = client.get("/", params={"q": "الهلال"}).raise_for_status()
                assert "الهلال الأحمر" in page.text
                found = client.get("/api/search", params={"q": "الهلال"}).raise_for_status()
                assert found.json()["results"]
                labelled = client.post("/api/classify", json={"texts": [SPORT]}).raise_for_status()
                assert "رياضة" in json.dumps(labelled.json(), ensure_ascii=False)
                assert client.get("/api/search", params={"limit": "many"}).is_client_error
        finally:
            server.terminate()


def extras() -> None:
    import spacy
    from distributed import LocalCluster

    with LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None) as cluster:
        where = f"--scheduler {cluster.scheduler_address}"
        jidhr(f"classify news.jidhr ARTICLES -o labelled.parquet {where}")
    check_rows("labelled.parquet", "predicted")
    jidhr("evaluate classifier labelled.parquet --report report.html")
    assert "data:image" in Path("report.html").read_text("utf-8")
    pipeline = spacy.blank("ar")
    pipeline.add_pipe("jidhr")
    assert "مباراة" in [token.lemma_ for token in pipeline(SPORT)]


if __name__ == "__main__":
    {"main": main, "extras": extras}[sys.argv[1]]()
