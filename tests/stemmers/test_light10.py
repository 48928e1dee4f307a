from jidhr import Stemmer

STEMS = {
    "والمعلمون": "معلم",
    "وبالحسن": "حسن",  # the conjunction, and then an article
    "للاخر": "اخر",
    "ساهدهات": "ساهد",  # ات, and then ه, which comes later in the list
    "مكتباتها": "مكتب",
    "معلماته": "معلمات",  # ات has had its turn by the time that ه is gone
    "الأمريكية": "امريك",
    "مستشفى": "مستشف",
    "ولد": "ولد",  # و must leave three letters
    "الم": "الم",  # an article must leave two
    "دين": "دين",  # and so must a suffix
    "يكتب": "يكتب",
}


def test_larkeys_steps():
    stemmer = Stemmer("light10")
    assert stemmer.stem_words(list(STEMS)) == list(STEMS.values())
