import json
import unicodedata

import pytest
from formats.uploads import TEXTS, texts, upload, workbook

from jidhr import read
from jidhr.errors import InputError
from jidhr.formats import read_results, read_words, receipts


def misread(written, read, errors="replace"):
    return lambda text: text.encode(written, errors).decode(read, errors)


def shaped(text):
    forms = {unicodedata.normalize("NFKC", chr(code)): chr(code) for code in range(0xFE80, 0xFEF5)}
    return "".join(forms.get(letter, letter) for letter in text)


ACCIDENTS = {
    **{
        f"UTF-8 as {name}": (misread("utf-8", name), "decoded twice")
        for name in ("latin-1", "cp1252", "cp1256", "mac_roman", "cp437")
    },
    "twice over": (lambda t: misread("utf-8", "latin-1")(misread("utf-8", "latin-1")(t)), "twice"),
    "Windows-1256 as 1252": (misread("cp1256", "cp1252"), "seems to be Windows-1256"),
    "Windows-1256 as 1251": (misread("cp1256", "cp1251"), "seems to be Windows-1256"),
    "ISO 8859-6": (misread("iso-8859-6", "cp1256"), "--encoding iso-8859-6"),
    "DOS": (misread("cp720", "cp1256"), "--encoding cp720"),
    "reversed": (lambda text: text[::-1], "reverse order"),
    "from a PDF": (lambda text: shaped(text)[::-1], "reverse order"),
    "question marks": (misread("ascii", "ascii"), "question marks"),
    "replacement characters": (misread("cp1256", "utf-8"), "question marks"),
}
# Model-written.
SOUND = {
    "Egyptian": ["مش عايز اروح الشغل النهارده خالص", "ايه ده يا عم انت بتهزر ولا ايه؟؟؟"],
    "Moroccan": ["واش كاين شي واحد كيعرف فين نلقى هاد لكتاب", "بغيت نمشي لدار دابا حيت عييت بزاف"],
    "Gulf": ["شلونك اليوم وش فيك ما ترد علي", "ههههههههه يخخخخ وااااايد حلوووو 😂😂"],
    "Persian": ["امروز هوای تهران بسیار آلوده است", "دانشجویان کتاب‌های خود را به کتابخانه بردند"],
    "Urdu": ["آج موسم بہت اچھا ہے اور ہم باہر جائیں گے", "یہ کتاب میرے بھائی نے لکھی ہے"],
    "English": ["What??? Really?? No way???", "The café’s “naïve” menu — § 4 — costs €5"],
    "bullets": ["one • two • three • four • five • six • seven — eight — nine — ten — end"],
    "Danish": ["Øl på Ærø og ØSTERBRO", "Ùn été très chaud à Genève"],
    "Russian": ["Сегодня в городе очень хорошая погода", "Студенты пришли в библиотеку"],
    "unanswered": ["???", "؟؟ ؟؟", "?? ??", *TEXTS[:2]],
}


@pytest.mark.parametrize("accident", ACCIDENTS)
def test_garbled_text_is_refused_with_its_cause_unless_the_user_insists(accident):
    garble, cause = ACCIDENTS[accident]
    lines = list(map(garble, TEXTS))
    files = {
        "a.txt": "\n".join(lines),
        "a.tsv": "\n".join([f"id\t{garble('النص')}", *(f"1\t{line}" for line in lines)]),
        "a.jsonl": "\n".join(json.dumps({"text": line}) for line in lines),
        "a.xlsx": workbook(news=[["text"], *([line] for line in lines)]),
    }
    for name, content in files.items():
        with pytest.raises(InputError, match=f"{cause}.*--allow-garbled"):
            texts(content, name)
    with pytest.raises(InputError, match=cause):
        read_results(upload(files["a.jsonl"], "a.jsonl"))
    assert texts(files["a.jsonl"], "a.jsonl", allow_garbled=True) == lines


@pytest.mark.parametrize("language", SOUND)
def test_other_kinds_of_text_are_not_garbled(language):
    for lines in (SOUND[language], SOUND[language] * 30):
        assert texts("\n".join(lines), "a.txt") == lines


def test_garbled_text_after_a_long_english_start():
    content = b"plain English\n" * 90_000 + "\n".join(TEXTS * 9).encode("iso-8859-6")
    with pytest.raises(InputError, match="ISO 8859-6"):
        texts(content, "a.txt")


def test_a_few_garbled_rows_are_counted():
    lines = [*TEXTS * 40, misread("utf-8", "cp1252")(TEXTS[0]), "??? ????? ???"]
    with receipts() as seen:
        assert texts("\n".join(lines), "a.txt") == lines
    assert seen[0].unused == {"with garbled text": 2}


def test_a_garbled_file_in_a_folder_is_named(tmp_path):
    (tmp_path / "a.txt").write_text("\n".join(TEXTS), "utf-8")
    (tmp_path / "b.txt").write_text("\n".join(TEXTS), "iso-8859-6")
    with pytest.raises(InputError, match=r"b\.txt is garbled"):
        list(read(tmp_path))


def test_a_garbled_list_of_words():
    with pytest.raises(InputError, match="decoded twice"):
        read_words(upload(misread("utf-8", "cp1252")("\n".join(TEXTS[0].split()))))
