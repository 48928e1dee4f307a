"""What a user would write without jidhr, as a command and as a server, for interface_speed.py.

The jobs are: root WORD, stem FILE, classify MODEL FILE, cluster FILE and serve MODEL PORT.
"""

import json
import pickle
import re
import sys
from pathlib import Path
from typing import Any

# Each job imports only what it needs, as its own script would.


def stemmer() -> Any:
    import Stemmer

    stem_words = Stemmer.Stemmer("arabic", 1_000_000).stemWords
    return lambda text: stem_words(re.findall(r"[\w\u064b-\u0652]+", text))


def groups(texts: list[str]) -> list[int]:
    from sklearn.cluster import AgglomerativeClustering
    from sklearn.feature_extraction.text import TfidfVectorizer

    features = TfidfVectorizer(analyzer=stemmer()).fit_transform(texts).toarray()
    linkage = AgglomerativeClustering(
        None, metric="cosine", linkage="average", distance_threshold=0.975
    )
    return list(map(int, linkage.fit_predict(features)))


def serve(model: Any, port: int) -> None:
    import uvicorn
    from fastapi import FastAPI
    from fastapi.responses import JSONResponse

    app, stems = FastAPI(), stemmer()

    @app.post("/api/{job}")
    def answer(job: str, body: dict[str, Any]) -> JSONResponse:
        if job == "stem":
            return JSONResponse([stems(text) for text in body["texts"]])
        if job == "classify":
            return JSONResponse(model.predict(body["texts"]).tolist())
        return JSONResponse(groups(body["results"]))

    uvicorn.run(app, host="127.0.0.1", port=port, log_level="error")


def main(job: str, *arguments: str) -> None:
    if job == "root":
        from nltk.stem.isri import ISRIStemmer

        print(ISRIStemmer().stem(arguments[0]))
        return
    model = pickle.loads(Path(arguments[0]).read_bytes()) if len(arguments) > 1 else None
    if job == "serve":
        serve(model, int(arguments[1]))
        return
    with Path(arguments[-1]).open(encoding="utf-8") as lines:
        if job == "stem":
            stems = stemmer()
            sys.stdout.writelines(" ".join(stems(line)) + "\n" for line in lines)
        elif job == "classify":
            texts = list(lines)
            sys.stdout.writelines(map("{}\t{}".format, model.predict(texts), texts))
        else:
            print(groups([json.loads(line)["snippet"] for line in lines]))


if __name__ == "__main__":
    main(*sys.argv[1:])
