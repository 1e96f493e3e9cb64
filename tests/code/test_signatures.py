from hypothesis import given
from hypothesis import strategies as st
from msgspec import UNSET

from conform.code import python, typescript
from conform.code.files import Source
from conform.code.signatures import signature_taking, signatures

TYPES = """\
import { Foreign } from "elsewhere";
type Mode = "fast" | "slow";
interface Base { strict?: boolean; secret?: string }
export interface Options extends Omit<Base, "secret"> {
  mode?: Mode;
  /** @deprecated */
  old?: number;
  size: number;
}
declare function shape(text: string, options?: Readonly<Options>): string;
export declare function loose(options: Options & Foreign): void;
export declare class Box { constructor(options?: { lid?: boolean }); shape(options: { inner?: 1 }): void }
export default shape;
"""
PYTHON = """\
from dataclasses import dataclass
from typing import Literal

def shape(text, /, width=8, *, mode: Literal["a", "b"] | None = None, pad=(1, 2), how=len, _cache=None): ...
def loose(**options): ...
@dataclass
class Base:
    strict: bool = False
@dataclass
class Box(Base):
    lid: int = -1
    def shape(self, inner=1): ...
"""


def keywords(signature):
    return {each.name: each for each in signature.parameters if each.keyword}


def test_declared_options_are_followed_through_their_types(project, installed):
    target = installed(project.npm_package("", files={"index.d.ts": TYPES}))
    (shape,) = signatures(target, "mini.shape(text, options)")
    options = keywords(shape)
    assert list(options) == ["strict", "mode", "old", "size"]
    assert (options["strict"].values, options["mode"].values) == ((True, False), ("fast", "slow"))
    assert options["old"].hidden and options["size"].required and not shape.open
    assert signatures(target, "default") == (shape,)
    assert signatures(target, "loose")[0].open
    assert list(keywords(*signatures(target, "new Box()"))) == ["lid"]
    assert list(keywords(*signatures(target, "Box#shape"))) == ["inner"]
    assert signatures(target, "absent") == ()


def test_destructured_options_have_their_literal_defaults(project, installed):
    source = (
        "module.exports = function (text, { width = 8, pad: p = '-', how = f(), bare, ...rest } = {}) {};"
    )
    (found,) = signatures(installed(project.npm_package(source)), "default")
    defaults = {name: each.default for name, each in keywords(found).items()}
    assert defaults == {"width": 8, "pad": "-", "how": UNSET, "bare": UNSET}
    assert found.open


def test_python_signatures_are_read_without_importing(project, installed):
    target = installed(project.python_package("raise SystemExit\n" + PYTHON))
    (shape,) = signatures(target, "mini.shape")
    defaults = {name: each.default for name, each in keywords(shape).items()}
    assert defaults == {"width": 8, "mode": None, "pad": [1, 2], "how": UNSET, "_cache": None}
    assert shape.parameter("mode").values == ("a", "b") and not shape.open
    assert signatures(target, "loose")[0].open
    assert {name: each.default for name, each in keywords(*signatures(target, "Box")).items()} == {
        "strict": False,
        "lid": -1,
    }
    assert signature_taking(target, ["width", "pad", "gone"]) == shape
    assert signature_taking(target, ["width", "gone", "lost"]) is None


@given(st.integers(0, 600), st.integers(0, 600), st.binary(max_size=4))
def test_damaged_code_is_read_as_far_as_it_goes(start, end, junk):
    for reader, name, text in ((typescript, "a.d.ts", TYPES), (python, "a.py", PYTHON)):
        source = Source(name, text.encode()[:start] + junk + text.encode()[end:])
        assert all(each.file == name for each in reader.definitions(source, None, [source]))
