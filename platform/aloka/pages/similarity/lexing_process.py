"""Runs Pygments for `highlighting.py`. It imports nothing of Aloka, so that it starts quickly.

It reads a JSON list of languages and texts. For each it writes a line: the pieces of the text,
each as a kind and a length.
"""

import json
import resource
import sys
from itertools import groupby

from pygments.lexers import get_lexer_by_name
from pygments.token import (
    Comment,
    Keyword,
    Name,
    Number,
    Operator,
    String,
    _TokenType,
    is_token_subtype,
)

_MOST_SECONDS = 20
_KINDS = (
    (Comment.Preproc, "keyword"),
    (Comment, "comment"),
    (Keyword, "keyword"),
    (Operator.Word, "keyword"),
    (String, "string"),
    (Number, "number"),
    (Name.Function, "name"),
    (Name.Class, "name"),
    (Name.Builtin, "name"),
)


def _kind(token: tuple[_TokenType, str]) -> str:
    return next((kind for family, kind in _KINDS if is_token_subtype(token[0], family)), "")


def main() -> None:
    # In case the web server is killed before it has stopped this process.
    resource.setrlimit(resource.RLIMIT_CPU, (_MOST_SECONDS, _MOST_SECONDS))
    for language, text in json.load(sys.stdin):
        tokens = get_lexer_by_name(language, stripnl=False).get_tokens(text)
        runs = groupby(tokens, _kind)
        pieces = [(kind, sum(len(part) for _type, part in run)) for kind, run in runs]
        sys.stdout.write(json.dumps(pieces) + "\n")
        sys.stdout.flush()


if __name__ == "__main__":
    main()
