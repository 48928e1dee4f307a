import pickle
import subprocess
import sys

import jidhr
from jidhr import sample
from jidhr.morphology import analyze_words

ODD_WORDS = "يَعِدُ ٱلصَّلَوٰةَ جمييييل استطبع پارك Paris 3٫5 (الكتاب) املدرسة نتايج مابيعرفش".split()
SCRIPT = """
import pickle, sys
from jidhr._native.interpreter import uncompiled
from jidhr.morphology import analyze_words
with uncompiled():
    answers = analyze_words(pickle.load(sys.stdin.buffer))
pickle.dump((answers, "numba" in sys.modules), sys.stdout.buffer)
"""


def test_the_analyser_gives_the_same_answers_without_numba():
    words = [*ODD_WORDS, "و" * 30, *jidhr.Stemmer("none")(sample.documents()[0].text)]
    output = subprocess.check_output([sys.executable, "-c", SCRIPT], input=pickle.dumps(words))
    assert pickle.loads(output) == (analyze_words(words), False)


def test_the_command_needs_no_numba_for_a_few_words(run_jidhr):
    done = run_jidhr("root", "والدان", "واشنطن", env={"PYTHONPROFILEIMPORTTIME": "1"})
    assert done.stdout == "والدان\tولد\nواشنطن\t-\n"
    assert "numba" not in done.stderr
