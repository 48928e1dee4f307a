"""Runs every timing in this folder, one after another. It takes about a quarter of an hour.

python benchmarks/speed.py DATA
"""

import argparse
import subprocess
import sys
from pathlib import Path

SCRIPTS = {
    "stemming_speed.py": [],
    "tagging_speed.py": [],
    "interface_speed.py": [],
    "root_search.py": [],
    "classification_speed.py": [],
    "clustering.py": ["speed"],
    "topics.py": ["speed"],
    "search_speed.py": [],
    "web.py": [],
    "web_jobs.py": [],
    "files.py": [],
    "scale.py": [],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("data")
    data = parser.parse_args().data
    for script, options in SCRIPTS.items():
        print(f"\n## {script}\n", flush=True)
        subprocess.run(
            [sys.executable, Path(__file__).with_name(script), data, *options], check=True
        )


if __name__ == "__main__":
    main()
