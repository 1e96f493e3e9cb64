"""Values that YAML is apt to get wrong."""

from hypothesis import strategies as st

TRICKY = [
    *("no", "on", "Y", "1e3", "2024-01-01", "2024-01-01 10:00:00", "1_000", "1:30", "0o7", "007", "0b1"),
    *("", " a", "a ", "~", "null", "<<", "=", ".inf", "-", "--- a", "...", "a: b", "a:", "a #b", "a, b"),
    *("[a]", "*a", "&a", "!a", "`a`", "a?", "it's", '"', "\\d'", "a\nb\n", "\t", "\x00", "\x85", "\u2028"),
    *("\ufeff", "\xa0", "été", "日本語", "😀", "npm:a@1", "a:,b"),
]
texts = st.sampled_from(TRICKY) | st.text("ab01 .:-#,'\"\\eé\n", max_size=6) | st.text(max_size=4)
json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | texts,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(texts, inner, max_size=4),
    max_leaves=12,
)
