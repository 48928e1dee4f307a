"""The origin stemmer, which checks before it strips.

Bahassine, Madani and Kissi, "Arabic Text Classification Using New Stemmer for Feature Selection and
Decision Trees". It tries the whole word, then ever shorter cores between a listed prefix and a
listed suffix. A core that is a root is the answer; failing that, its patterns are tried.
"""

from itertools import product

from jidhr.stemmers.pattern_search import Cut, PatternSearch
from jidhr.stemmers.root_list import LONGEST_ROOT, SHORTEST_ROOT, RootList

# The paper's Table 1, mended and completed from Arabic grammar. A row for each length.
PREFIXES = """
    ل ب ف س و ي ت ن ا أ ك
    ال لل ون وا وأ ول وب وي وت وس وك فل فا فأ في فت فن سي ست سن سأ لي لت لن لا لأ با ين يت
    كال بال وال فال ولل للت الا الت است يست تست نست وسي وست وسن فسي فست ولي ولت فلي
    وكال وبال وللت وللا المت والا والت واست ويست وتست
""".split()
SUFFIXES = """
    ة ه ي ك ت ا ن
    ون ات ان ين تن تي ية يه كم هن نا يا ها تك وه وك تم كن ته ني وا ما هم تا
    تها تهم تهن تكم تنا تان تين هما كما تما يها يهم وهم وها ونا وني ونه يات يون يين يان اته اتك اتي
    ناه ناك
    تهما اتنا اتكن اتكم اتهم اتها اتهن اتية يتها يتهم يتين ونها ونهم ناها ناهم
""".split()

# The paper lists no patterns. These are the common ones of 4 to 6 letters, in the order tried.
PATTERNS = """
    فاعل مفعل فعال فعيل فعول أفعل افعل تفعل يفعل فعلة فعلى نفعل فوعل فيعل
    مفعول مفاعل تفعيل أفعال افعال افتعل مفتعل تفاعل متفعل انفعل منفعل فعالة فاعلة مفعلة فعيلة فعولة
    يفتعل تفتعل نفتعل يتفعل تتفعل ينفعل تنفعل يفاعل فواعل فعائل أفاعل فعلاء فعلان مفعال مفعيل فاعول
    تفعلة أفعلة فعالى تفعلل مفعلل فعالل فعلال فعلول فعليل
    فاعلان استفعل مستفعل يستفعل تستفعل نستفعل افتعال انفعال متفاعل يتفاعل تتفاعل مفاعلة مفاعيل
    تفاعيل فواعيل أفاعيل أفعلاء افعوعل متفعلل فعاليل
""".split()


def _cuts() -> list[Cut]:
    """The longest core comes first and, of equally long ones, that with the shortest prefix."""
    cuts = product(["", *PREFIXES], ["", *SUFFIXES])
    return sorted(cuts, key=lambda cut: (len(cut[0]) + len(cut[1]), len(cut[0])))


def origin(roots: RootList) -> PatternSearch:
    """Return the origin stemmer over these roots. It repairs no weak or doubled radical."""
    whole_cores = ["فع".ljust(length, "ل") for length in range(SHORTEST_ROOT, LONGEST_ROOT + 1)]
    spellings = {radicals: index for index, radicals in enumerate(roots.radicals)}
    return PatternSearch(roots, _cuts(), whole_cores + PATTERNS, spellings)
