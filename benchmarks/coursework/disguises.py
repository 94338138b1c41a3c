"""What a student does to a copy. Each disguise leaves a bot that plays the same."""

import random
import re
from collections.abc import Callable
from dataclasses import replace

from benchmarks.coursework.writing import Bot, piece, translate

Disguise = Callable[[Bot, random.Random], Bot]

_OWN_NAMES = re.compile(
    r"(?<![.\w\"'%\\])(?:board|b|plateau|cells|houses|side|player|joueur|who|me|seeds|n|graines"
    r"|hand|child|after|suivant|nb|total|s|somme|acc|search|negamax|explore|think|pit|at|i|best"
    r"|value|depth|alpha|beta|taken|mine|theirs|sow|capture|lead|judge|evaluate_board|low)\b"
)


def _each(bot: Bot, change: Callable[[str], str]) -> Bot:
    return replace(bot, functions=tuple(map(change, bot.functions)))


def renamed(bot: Bot, dice: random.Random) -> Bot:
    salt = dice.randrange(100)

    def rename(text: str) -> str:
        return _OWN_NAMES.sub(lambda found: f"{found[0][::-1]}_{salt}", text)

    return replace(_each(bot, rename), talking=rename(bot.talking))


def commented(bot: Bot, dice: random.Random) -> Bot:
    mark = "#" if bot.language == "python" else "//"
    remarks = ["check this", "it's the main idea", "for each pit, if it has seeds", "TODO: faster"]

    def comment(found: re.Match[str]) -> str:
        return f"  {mark} {dice.choice(remarks)}\n" if dice.random() < 0.3 else "\n"

    return _each(bot, lambda text: re.sub("\n", comment, text))


def reformatted(bot: Bot, dice: random.Random) -> Bot:
    def reformat(text: str) -> str:
        text = re.sub(r" ([-+*%]?=|[-+*%<>]) (?=[\w(])", r"\1", text).replace("    ", "\t")
        return text if bot.language == "python" else text.replace(" {", "\n{")

    return _each(bot, reformat)


def reordered(bot: Bot, dice: random.Random) -> Bot:
    return replace(bot, functions=tuple(dice.sample(bot.functions, len(bot.functions))))


def with_dead_code(bot: Bot, dice: random.Random, share: float = 0.15) -> Bot:
    """A line that does nothing, before this share of the statements."""
    forms = ["unused_{} = 0", "spare_{} = 3 * 4", "debug_{} = 1 - 1"]
    form = "{}" if bot.language == "python" else "int {};"

    def insert(found: re.Match[str]) -> str:
        dead = form.format(dice.choice(forms).format(dice.randrange(10**6)))
        return f"{found[0]}{dead}{found[0]}" if dice.random() < share else found[0]

    return _each(bot, lambda text: re.sub(r"\n +(?=\w)(?!el)", insert, text))


def padded(bot: Bot, dice: random.Random) -> Bot:
    """With unused functions, about three times its own length."""
    names = [f"extra_{dice.randrange(10**9)}" for _ in range(3 * len(bot.functions))]
    extra = [piece(dice, "feature").replace("feature", name) for name in names]
    return replace(bot, functions=(*bot.functions, *(translate(e, bot.language) for e in extra)))


def with_dead_code_everywhere(bot: Bot, dice: random.Random) -> Bot:
    return with_dead_code(bot, dice, share=1)


def with_statements_rewritten(bot: Bot, dice: random.Random) -> Bot:
    """`a += b` is spelled out, and simple comparisons and sums are turned round."""
    mirror = {"<": ">", ">": "<", "<=": ">=", ">=": "<=", "==": "==", "!=": "!="}

    def rewrite(text: str) -> str:
        text = re.sub(r"(?m)^( +)(\S.*?) ([-+])= ([^;\n]+)", r"\1\2 = \2 \3 (\4)", text)
        text = re.sub(r"\b(\w+) \* (\w+)\b(?![\[(])", r"\2 * \1", text)
        return re.sub(
            r"(?:(?<=[fe] )|(?<=[fe] \())([\w\[\]]+) ([<>]=?|[=!]=) (\w+)(?=[:);])",
            lambda found: f"{found[3]} {mirror[found[2]]} {found[1]}",
            text,
        )

    return _each(bot, rewrite)


def disguised(bot: Bot, dice: random.Random, *more: Disguise) -> Bot:
    """With the usual disguises, after `more`."""
    for disguise in (*more, with_dead_code, renamed, reordered, reformatted, commented):
        bot = disguise(bot, dice)
    return bot
