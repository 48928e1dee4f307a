"""Light10, the usual baseline in search. It finds stems, not roots, and uses no dictionary.

Larkey, Ballesteros and Connell, "Light Stemming for Arabic Information Retrieval". After folding
the letters, it removes و if three letters remain, an article if two remain, and then each suffix in
turn if two remain.
"""

import re

from jidhr.text import KEYS, Words

ARTICLES = "ال وال بال كال فال لل".split()
SUFFIXES = "ها ان ات ون ين يه ه ي".split()  # ية and ة are folded into يه and ه.

# Each step runs once over all the words, which stand one to a line.
_PREFIXES = re.compile(f"\n(?:و(?=...))?(?:(?:{'|'.join(ARTICLES)})(?=..))?")
_SUFFIXES = [re.compile(f"{suffix}\n(?<=..{suffix}\n)") for suffix in SUFFIXES]


def light10(words: Words) -> Words:
    """Return the light stem of each word."""
    lines = "\n" + words.respelled(KEYS).lines()
    for affix in (_PREFIXES, *_SUFFIXES):
        lines = affix.sub("\n", lines)
    return Words.from_lines(lines[1:])
