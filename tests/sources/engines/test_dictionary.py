import json
import subprocess
from xml.etree import ElementTree

import httpx
import pytest

from jidhr import Document, search
from jidhr.errors import InputError
from jidhr.sources.engines.dictionary import index_settings, write_dictionary

OWN = Document("وبمستشفياتهما a=>b, #وسم 12", title="فَبِمَدارِسِهِمَا")
TEXT = "في المَدَارِسُ والأقـلام وبمستشفياتهما مدرسة الکتب والزركمبليات Paris ٢٠"
TERMS = ["مدرسه", "قلم", "مستشفي", "مدرسه", "كتاب", "زركمبل", "paris", "20"]

# Solr builds a field type's analyser from these same factories of Lucene's.
LUCENE = """
import java.nio.file.*;
import java.util.*;
import org.apache.lucene.analysis.custom.CustomAnalyzer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;

class Analyse {
    public static void main(String[] steps) throws Exception {
        var builder = CustomAnalyzer.builder(Path.of(".")).withTokenizer(steps[0]);
        for (var step : Arrays.copyOfRange(steps, 1, steps.length)) {
            var parts = step.split(",", -1);
            builder.addTokenFilter(parts[0], Arrays.copyOfRange(parts, 1, parts.length));
        }
        var tokens = builder.build().tokenStream("", Files.readString(Path.of("text.txt")));
        var term = tokens.addAttribute(CharTermAttribute.class);
        var terms = new ArrayList<String>();
        for (tokens.reset(); tokens.incrementToken();) terms.add(term.toString());
        Files.write(Path.of("terms.txt"), terms);
    }
}
"""


def test_rules_are_the_commonest_words_and_ones_own(tmp_path):
    path = tmp_path / "rules.txt"
    assert write_dictionary(path, iter([OWN, "الفبركة"]), size=5000, words={"فبركة": None}) == 5000
    rules = dict(line.split(" => ") for line in path.read_text("utf-8").splitlines())
    assert len(rules) == 5000
    assert all(word.isalpha() and lemma.isalpha() for word, lemma in rules.items())
    assert [rules[word] for word in ("فبمدارسهما", "المدارس", "مدرسة")] == ["مدرسة"] * 3
    assert rules["الفبركة"] == "فبركة"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"engine": "sphinx"}, "opensearch, elasticsearch, solr"),
        ({"size": 0}, "from 1"),
        ({"texts": "نص واحد"}, "one str"),
        ({"texts": [3]}, "int"),
    ],
)
def test_a_mistake_leaves_the_old_rules(tmp_path, options, message):
    path = tmp_path / "rules.txt"
    path.write_text("old")
    with pytest.raises(InputError, match=message):
        write_dictionary(path, **options)
    assert [(file, file.read_text()) for file in tmp_path.iterdir()] == [(path, "old")]


def test_the_command_never_writes_over_its_input(run_jidhr, tmp_path):
    path = tmp_path / "texts.txt"
    path.write_text("نص", "utf-8")
    assert "also an input" in run_jidhr("dictionary", path, "-o", path).stderr


def test_opensearch_takes_what_the_command_gives(opensearch_node, run_jidhr):
    rules = opensearch_node.config / "lemmas.txt"
    done = run_jidhr("dictionary", "-", "-o", rules, stdin=OWN.text)
    assert f"rules to {rules}" in done.stderr
    rules.chmod(0o644)
    with httpx.Client(base_url=f"{opensearch_node.url}/lemmas", timeout=120) as client:
        client.put("", json=json.loads(done.stdout)).raise_for_status()
        tokens = client.post("_analyze", json={"field": "text", "text": TEXT}).json()["tokens"]
        client.put("_doc/1?refresh", json={"text": "افتتحت الوزارة ثلاث مدارس في القرى"})
    assert [token["token"] for token in tokens] == TERMS
    source = f"opensearch:{opensearch_node.url}/lemmas"
    assert [hit.id for hit in search("+مدرسة في +القرية", source)] == ["1"]
    assert search("وزارة -مدرسة", source) == []


def test_lucene_takes_solrs_rules_and_field_type(opensearch_node, tmp_path):
    write_dictionary(tmp_path / "lemmas.txt", [OWN], engine="solr")
    (tmp_path / "lang").mkdir()
    files = {"lang/stopwords_ar.txt": "في", "text.txt": TEXT, "Analyse.java": LUCENE}
    for name, content in files.items():
        (tmp_path / name).write_text(content, "utf-8")
    analyser = ElementTree.fromstring(index_settings(tmp_path / "lemmas.txt", "solr"))[0]
    steps = [",".join([step.attrib.pop("name"), *sum(step.items(), ())]) for step in analyser]
    java = [opensearch_node.java, "-cp", opensearch_node.jars, "Analyse.java"]
    subprocess.run([*java, *steps], cwd=tmp_path, check=True)
    assert (tmp_path / "terms.txt").read_text("utf-8").split() == TERMS
