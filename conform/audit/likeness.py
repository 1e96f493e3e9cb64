"""Whether a documented default and a signature's can be told apart without a call."""

import re

from msgspec import UNSET

from conform.scrape.model import Entry
from conform.values import Json, show

# Like None, these often stand for "work it out", and the docs rightly give what is worked out.
_SENTINELS = re.compile(
    r"(?i)-1(?:\.0)?|0(?:\.0)?|\"(?:|_.*|auto\w*|default|infer|warn|deprecated|unset|none)\""
)


def may_be_sentinel(value: Json) -> bool:
    return bool(_SENTINELS.fullmatch(show(value)))


def is_scalar(value: Json) -> bool:
    return value is not UNSET and isinstance(value, str | int | float)


def kind_of(value: Json) -> type:
    return int if isinstance(value, float) else type(value)


def are_rivals(documented: str, real: str, entry: Entry) -> bool:
    """Libraries take aliases, such as "low" for "lowpass". Two words that the entry both offers are none."""
    is_offered = re.search(rf"\b{re.escape(real)}\b", f"{entry.type} {entry.values} {entry.text}")
    is_short_form = real in documented or documented in real
    return (real + documented).isidentifier() and bool(is_offered) and not is_short_form


def are_alike(documented: Json, real: Json) -> bool:
    """Equal but for spelling: "UTF-8" and "utf8", an escaped newline, 1 and True, or a rounded number."""
    if isinstance(real, float) and isinstance(documented, float) and documented:
        decimals = len(repr(documented).partition(".")[2])
        return documented == real or (decimals > 2 and documented == round(real, decimals))
    spellings = (documented, real, repr(real)[1:-1] if isinstance(real, str) else real)
    one, *others = (re.sub(r"(?<=\w)[-_ ](?=\w)|(?<=\S)[ .]+$", "", str(each)).lower() for each in spellings)
    return bool(documented == real or one in others)
