"""Writes one author's bot. All authors draw on the same few pieces, as a class does."""

import random
import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from textwrap import indent

from aloka_sandbox.starters import starter_files
from aloka_sandbox.starters.templates import template_files

_HEADS = {
    "python": "import random\nimport sys\n",
    "c": "#include <ctype.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"
    "#define max(a, b) fmax_(a, b)\n#define min(a, b) (-fmax_(-(a), -(b)))\n"
    "static int fmax_(int a, int b) { return a > b ? a : b; }\n",
    "java": "import java.io.*;\nimport java.util.*;\n",
}
_SYNONYMS = {
    "board": ["board", "b", "plateau", "cells", "houses"],
    "side": ["side", "player", "joueur", "who", "me"],
    "seeds": ["seeds", "n", "graines", "hand"],
    "child": ["child", "after", "suivant", "nb"],
    "total": ["total", "s", "somme", "acc"],
    "search": ["search", "negamax", "explore", "think"],
}
_FEATURES = ("mobility", "danger", "hoard", "threats", "pressure", "reach", "safety", "tempo")


@dataclass(frozen=True)
class Bot:
    language: str
    functions: tuple[str, ...]
    """The author's own. They may come in any order."""
    talking: str
    """The rest of the program, which calls them."""

    def files(self, *, is_split: bool = False) -> dict[str, bytes]:
        head, own = _HEADS[self.language], "\n\n".join(self.functions) + "\n\n"
        if self.language == "python":
            texts = {"main.py": f"{head}\n\n{own}{self.talking}"}
            if is_split:
                main = f"{head}from brain import *\n\n{self.talking}"
                texts = {"main.py": main, "brain.py": f"{head}\n\n{own}"}
        elif self.language == "c":
            head += "".join(f"{each.partition(')')[0]});\n" for each in self.functions)
            texts = {"main.c": f"{head}\n{own}{self.talking}"}
            if is_split:
                texts = {"main.c": f'{head}#include "brain.h"\n\n{self.talking}', "brain.h": own}
        else:
            own, talking = indent(own, "    "), indent(self.talking, "    ")
            texts = {"Main.java": f"{head}\npublic class Main {{\n{own}{talking}\n}}\n"}
            if is_split:
                main = f"{head}\npublic class Main extends Brain {{\n{talking}\n}}\n"
                texts = {"Main.java": main, "Brain.java": f"{head}\nclass Brain {{\n{own}}}\n"}
        return {path: text.encode() for path, text in texts.items()}


def _read(name: str) -> dict[str, list[str]]:
    pieces = defaultdict(list)
    for part in Path(__file__).with_name(name).read_text("utf-8").split("\n== ")[1:]:
        title, _, text = part.partition("\n")
        pieces[title].append(text.rstrip("\n"))
    return pieces


_PIECES = _read("pieces.txt") | _read("talking.txt")


def write_bot(dice: random.Random, language: str) -> Bot:
    """More than half begin with a starter or a template."""
    features = dice.sample(_FEATURES, dice.randint(2, len(_FEATURES)))
    weighed = [f"{dice.randint(1, 4)} * {name}(board, side)" for name in features]
    if dice.random() < 0.5:
        body = "    return 40 * lead(board, side) + " + " + ".join(weighed)
    else:
        steps = "".join(f"    total {dice.choice('+-')}= {each}\n" for each in weighed)
        body = f"    var total = lead(board, side) * 40\n{steps}    return total"
    pieces = [
        *(piece(dice, name) for name in ("sow", "capture", "play", "lead")),
        *(piece(dice, "feature").replace("feature", name) for name in features),
        f"def evaluate_board(board[], side):\n{body}",
        *(piece(dice, name) for name in ("search", "judge")),
    ]
    habits = random.Random(dice.random())
    is_terse = habits.random() < 0.7
    names = {word: habits.choice(synonyms) for word, synonyms in _SYNONYMS.items()}

    def named(text: str) -> str:
        return re.sub(r"\w+", lambda found: names.get(found[0], found[0]), text)

    functions = tuple(named(translate(each, language, is_terse)) for each in pieces)
    if dice.random() < 0.55:
        return Bot(language, functions, _starter_that_judges(language))
    return Bot(language, functions, named(piece(dice, language)))


def barely_changed_starter(dice: random.Random, language: str) -> dict[str, bytes]:
    """Many make the very same small change."""
    if language != "python":
        files = starter_files(language)
        old, new = b"return pits[pit] +", dice.choice([b"return -pits[pit] +", b"return pit +"])
    else:
        files = dice.choice([starter_files("python"), template_files("alphabeta")])
        old = b"    south, north = state.scores\n"
        new = old + dice.choice(
            [
                b"    south += sum(state.pits[:6]) / 4\n    north += sum(state.pits[6:]) / 4\n",
                b"    south -= state.pits[:6].count(0)\n    north -= state.pits[6:].count(0)\n",
            ]
        )
    return {path: content.replace(old, new) for path, content in files.items()}


def piece(dice: random.Random, name: str) -> str:
    text, count = dice.choice(_PIECES[name]), 1
    while count:  # The innermost choices first.
        text, count = re.subn("«([^«»]*)»", lambda found: dice.choice(found[1].split("¦")), text)
    return text


def translate(text: str, language: str, is_terse: bool = True) -> str:
    if not is_terse:
        text = re.sub(r"(\S+|\w+\[.*\]) ([-+])= (\w+)$", r"\1 = \1 \2 \3", text, flags=re.MULTILINE)
    if language == "python":
        rules = [
            (r"\[\]|\bvar ", ""),
            (r"copy (\w+) = (\w+)", r"\1 = \2[:]" if is_terse else r"\1 = list(\2)"),
            (r" in (.+)\.\.(.+):", r" in range(\1, \2):"),
            (r"range\(0, ", "range("),
            (r"\brnd\(", "random.randrange("),
        ]
        return _rewritten(text, rules)

    is_c = language == "c"
    heading, _, body = text.partition("\n")
    text = heading.replace(", ", ", int ") + "\n" + body
    rules = [
        (r"(\w+)\[\]", r"int *\1" if is_c else r"int[] \1"),
        (r"^def ", "static int "),
        (r"\bvar ", "int "),
        (
            r"copy (\w+) = (\w+)",
            r"int \1[14]; memcpy(\1, \2, sizeof \1)" if is_c else r"int[] \1 = \2.clone()",
        ),
        (r"for (\w+) in (.+)\.\.(.+):", r"for (int \1 = \2; \1 < \3; \1++):"),
        (r"\b(if|elif|while) (.+):", r"\1 (\2):"),
        (r"\brnd\((\d+)\)", r"(rand() % \1)" if is_c else r"(int) (Math.random() * \1)"),
        (r"\b(max|min)\(", r"\1(" if is_c else r"Math.\1("),
        *[("elif", "else if"), (" and ", " && "), (" or ", " || "), ("not ", "!"), ("//", "/")],
    ]
    lines, depth = [], 0
    for line in _rewritten(text, rules).split("\n"):
        level = (len(line) - len(line.lstrip())) // 4
        lines += ["    " * each + "}" for each in range(depth - 1, level - 1, -1)]
        lines.append(f"{line[:-1]} {{" if line.endswith(":") else f"{line};")
        depth = level
    return "\n".join(lines + ["    " * each + "}" for each in range(depth - 1, -1, -1)])


def _rewritten(text: str, rules: list[tuple[str, str]]) -> str:
    for pattern, replacement in rules:
        text = re.sub(pattern, replacement, text, flags=re.MULTILINE)
    return text


def _starter_that_judges(language: str) -> str:
    text = next(iter(starter_files(language).values())).decode()
    rules = {
        "python": [
            (
                r"(?s)    best = moves\[0\].*?    return best",
                "    cells = [*state.pits, *state.scores]\n"
                '    return max(moves, key=lambda m: judge(cells, "ABCDEFabcdef".index(m)))',
            )
        ],
        "c": [
            (r"pits\[pit\] \+ rand\(\) % 4", "judge((int *) pits, pit)"),
            (r"pit < 2 \* pits_per_side", "pit < 14"),
        ],
        "java": [
            (r"(?s)\A.*public class Main \{\n|\}\n\Z", ""),
            (r"^    ", ""),
            (r"pits\[pit\] \+ random.nextInt\(4\)", "judge(pits, pit)"),
            (r"pits.length / 2", "6"),
            (r"32 : 12", "32 : 14"),
        ],
    }
    return _rewritten(text, rules[language])
