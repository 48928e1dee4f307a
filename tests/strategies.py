"""Texts for property tests, rich in the characters that trip up Arabic software."""

from hypothesis import strategies as st

ARABIC = "".join(map(chr, [*range(0x621, 0x63B), *range(0x640, 0x656)]))
AWKWARD = (
    "\u0670\u0671\u06cc\u06a9\u06e1\u06d6\u06dd\u067e\ufefb\ufef5\ufdf2\ufdfa\ufe70\ufc5e\ufe8d"
    "\u200c\u200d\u200f\ufeff\ufe0f\u0301\u0344\ud800\U0001f600\U0001f3fd\U0001f1f8\U00020000"
    " \n\t\x00،؟.,:/'#_٣3aEw½"
)
PIECES = "و ف ب ل ال لل يا كتب قال آ ءا استخدام عبد الله ات ون ة ها هم ي ى ااا http:// www.".split()

words = st.text(ARABIC, max_size=14) | st.lists(st.sampled_from(PIECES[:-2])).map("".join)
texts = st.lists(st.sampled_from([*ARABIC, *AWKWARD, *PIECES]) | st.characters(), max_size=40).map(
    "".join
)
