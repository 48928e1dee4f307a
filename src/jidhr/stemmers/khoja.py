"""Khoja's stemmer, which strips before it checks.

Khoja and Garside, "Stemming Arabic Text", as the papers that use it describe it. It removes the
article, the conjunction and the longest affixes, matches what is left against patterns, repairs
weak, hamzated and doubled radicals, and checks the result against a root list.
"""

from collections.abc import Callable, Iterator
from itertools import product

import numpy as np

from jidhr.stemmers.pattern_search import Cut, PatternSearch
from jidhr.stemmers.root_list import RootList
from jidhr.text import StopWords, Words

ARTICLES = "وال بال كال فال ال لل".split()
PREFIXES = "ل ب ف س ي ت ن أ ا ك لي لت سي ست سن".split()
ENDINGS = "ة ت ي ا ن ات ون ين ان وا تم تن نا ية يا تا تان تين يات يون يين".split()
PRONOUNS = "ه ك ها هم هن كم كن نا ني هما كما".split()

# In the order tried. A core of two letters has lost a radical, which `_spellings` restores.
PATTERNS = """
    فع فعل
    فاعل أفعل افعل مفعل فعال فعيل فعول تفعل يفعل فعلة فعلى فعلل
    مفعول مفاعل تفعيل أفعال افعال افتعل مفتعل تفاعل متفعل انفعل منفعل فعالة فاعلة مفعلة فعيلة فعولة
    يفتعل تفتعل فواعل فعائل أفاعل فعلاء فعلان مفعال مفعيل فاعول تفعلة أفعلة
    استفعل مستفعل يستفعل تستفعل افتعال انفعال متفاعل مفاعلة مفاعيل تفاعيل أفعلاء
    استفعال
""".split()


def _cuts() -> Iterator[Cut]:
    """The article goes first, whatever it leaves: so والدان loses وال, and ends up as دون."""
    suffixes = ["", *sorted(ENDINGS + PRONOUNS, key=len, reverse=True)]
    suffixes += map("".join, product([*ENDINGS, "و"], PRONOUNS))
    yield "", ""
    yield from product(ARTICLES, suffixes)
    for prefix in ["", *PREFIXES]:
        yield from product([prefix, "و" + prefix], suffixes)


def _repaired(root: str) -> Iterator[str]:
    """Yield the other ways in which a word may show the three radicals of a root."""
    first, second, third = tuple(root)
    if first == "ء":
        yield "ا" + second + third
    if first == "و":
        yield second + third  # يصل
        yield "ي" + second + third  # إيصال
    if second in "وي":
        yield from (first + weak + third for weak in ("ا", "و", "ي", "ء", ""))  # قال قيل قائل قل
    if third in "وي":
        yield from (first + second + weak for weak in ("ا", "ى", "و", "ي", "ء", ""))  # دعا دعاء
    if second == third:
        yield first + second  # مد


def _spellings(roots: RootList) -> dict[str, int]:
    """A root as written wins over a repair, then و over ي, then the earlier in the list."""
    spellings = {radicals: index for index, radicals in enumerate(roots.radicals)}
    for index, radicals in sorted(enumerate(roots.radicals), key=lambda root: "ي" in root[1][1:]):
        for spelling in _repaired(radicals) if len(radicals) == 3 else ():
            spellings.setdefault(spelling, index)
    return spellings


def khoja(roots: RootList) -> Callable[[Words], Words]:
    """Return Khoja's stemmer over these roots. It gives a stop word no root."""
    search = PatternSearch(roots, _cuts(), PATTERNS, _spellings(roots))
    stop_words = StopWords()

    def reduce(words: Words) -> Words:
        found = search(words)
        ends = np.where(stop_words.among(words), found.starts, found.ends)
        return Words(found.units, found.starts, ends)

    return reduce
