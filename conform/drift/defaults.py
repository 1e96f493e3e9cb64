"""The default that a sentence states, as a value that a probe can be given."""

import json
import re

from msgspec import UNSET

from conform.scrape.styles.defaults import stated_default
from conform.values import Json

_WORDS: dict[str, Json] = {
    "true": True,
    "false": False,
    "null": None,
    "True": True,
    "False": False,
    "None": None,
}
_JSON = re.compile(r"-?(?:0|[1-9][0-9]{0,14})(?:\.[0-9]{1,15})?(?:[eE][-+]?[0-9]{1,2})?|\[\]|\{\}")
_QUOTED = re.compile(r"'[^'\\]*'|\"[^\"\\]*\"")
# "5 seconds" may be passed as 5000, and "true unless…" is not always true.
_STANDS_ALONE = r"(?<![\w.-]){}(?=$|[.,;](?:\s|$)|[)\]]|\s[(\[]|\s(?:by|is the) default)"
_CONDITION = re.compile(r"\b(?:if|when|unless|otherwise|except|else|or|but|depending)\b", re.IGNORECASE)


def default_in(sentence: str) -> Json:
    """UNSET unless the sentence gives one plain literal, with no unit or condition."""
    written = stated_default(sentence) or ""
    alone = re.search(_STANDS_ALONE.format(re.escape(written)), sentence)
    if not alone or _CONDITION.search(sentence, sentence.lower().rfind("default")):
        return UNSET
    return literal(written)


def literal(written: str) -> Json:
    if _QUOTED.fullmatch(written):
        return written[1:-1]
    return json.loads(written) if _JSON.fullmatch(written) else _WORDS.get(written, UNSET)


def default_to_write(sentence: str) -> Json:
    """A sentence has its runs of spaces collapsed, so text with a space in it may not be the real value."""
    default = default_in(sentence)
    return UNSET if isinstance(default, str) and " " in default else default
