import gc

import jidhr


def test_tokens_and_words_are_not_watched_by_the_collector():
    records = [*jidhr.tokenize("ذهب الولد."), *jidhr.tag("ذهب الولد.")]
    assert len(records) == 6
    assert not any(map(gc.is_tracked, records))
    gc.collect()
    assert [record.text for record in records] == ["ذهب", "الولد", "."] * 2
