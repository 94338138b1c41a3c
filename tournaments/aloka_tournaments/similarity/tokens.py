"""Reduces code to its shape: what is left when names, texts, numbers and layout are gone.

One pattern reads all our languages, in a time that grows only with the length of the text.
Pygments does not promise that, and its tokens change with the layout.
"""

import re
from typing import NamedTuple

FARTHEST = 31
"""A name is written as the distance back to its last use, or as 0 if that is farther."""

_WORDS = (
    "if,else,for foreach,while loop,do,return,break,continue,switch match,case,default,in of,is,"
    "def fn func function,lambda,class struct,enum,new,try,catch except,throw raise,with,yield,"
    "and &&,or ||,not !,== ===,!= !==,<,>,<=,>=,= :=,+= ++,-= --,*=,/=,%=,|=,&=,^=,+,-,*,/ //,%,"
    "**,<<,>>,&,|,^,~,?,:,. -> ::,=>,(,[,],true True,false False,null None NULL nil nullptr,"
    "int long short char byte float double bool boolean void size_t usize i32 i64 u8 u32 u64 f64,"
    "let var auto"
)
_CODES = {
    word: code for code, same in enumerate(_WORDS.split(","), FARTHEST + 2) for word in same.split()
}
_NUMBER = FARTHEST + 1
_MINUS = _CODES["-"]
_UNIMPORTANT = {
    *("static", "final", "const", "public", "private", "protected", "inline", "unsigned"),
    *("readonly", "pub", "mut", "export", "pass"),
}

_REST = r"""
  | (?P<number>\.?\d[\w.]*+)
  | (?P<word>[^\W\d][\w$]*+ | [=!]==? | [-+*/%|&^<>:]= | && | \|\| | \+\+ | -- | << | >> | [-=]>
      | :: | // | \*\* | [-+*/%&|^~?:.(\[\]<>=!])
"""
# What is not closed ends with its line or its file, so nothing is ever read twice.
_PYTHON = re.compile(
    r"""
    \#[^\n]*+
  | (?:\b[rRbBfFuU]{1,2})?
    (?: \"{3} (?:[^"\\]|\\.|"(?!""))*+ (?:\"{3})? | '{3} (?:[^'\\]|\\.|'(?!''))*+ (?:'{3})?
      | "(?:[^"\\\n]|\\.)*+"? | '(?:[^'\\\n]|\\.)*+'? )
  | ^(?:from[ ][\w.]++[ ])?import[ ][^\n;]*+
  | ->[^:\n]{0,80}+
  | :[ ]?(?:int|float|str|bool|list|tuple|dict|State)\b(?!\()(?:\[[\w\[\], .]{0,60}\])?
    """
    + _REST,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_BRACES = re.compile(
    r"""
    //[^\n]*+ | /\*.*?(?:\*/|\Z)
  | "(?:[^"\\\n]|\\.)*+"? | `(?:[^`\\]|\\.)*+`?
  | '(?:[^'\\\n]|\\.){0,200}+'
  | ^(?:\#[ ]*+(?:include|pragma)|(?:import|using|use|package)[ ])[^\n;]*+
    """
    + _REST,
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
# In Rust, a lone quote begins a lifetime.
_RUST = re.compile(_BRACES.pattern.replace("{0,200}+", ""), _BRACES.flags)


class Tokens(NamedTuple):
    codes: bytes
    offsets: list[int]
    """Where each begins in the text."""


def tokens_of(path: str, text: str) -> Tokens:
    suffix = path.lower().rpartition(".")[2]
    pattern = _PYTHON if suffix.startswith("py") else _RUST if suffix == "rs" else _BRACES
    codes, offsets = bytearray(), list[int]()
    last_use: dict[str, int] = {}
    for found in pattern.finditer(text):
        kind, word = found.lastgroup, found[0]
        if kind is None or word in _UNIMPORTANT:
            continue
        if kind == "number":
            # A table of numbers is one number, whatever their signs.
            if codes.endswith(bytes((_NUMBER, _MINUS))):
                del codes[-1], offsets[-1]
            if codes and codes[-1] == _NUMBER:
                continue
            code = _NUMBER
        elif word == "elif":
            codes.append(_CODES["else"])
            offsets.append(found.start())
            code = _CODES["if"]
        elif (code := _CODES.get(word, 0)) == 0:
            distance = len(codes) - last_use.get(word, len(codes))
            code = distance if distance <= FARTHEST else 0
            last_use[word] = len(codes)
        codes.append(code)
        offsets.append(found.start())
    return Tokens(bytes(codes), offsets)
