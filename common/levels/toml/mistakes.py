"""Names the mistake in a line of TOML that would not parse, in words for a beginner."""

import re
import unicodedata

from common.words import short

LONGEST_QUOTE = 60  # characters of the line that a message repeats
NEVER_CLOSED = "a [ is never closed: add the ]"

STRING = "|".join(
    [
        r'"""(?:\\[\s\S]|[^\\])*?(?:"{3,5}|\Z)',
        r"'''[\s\S]*?(?:'{3,5}|\Z)",
        r'"(?:\\.|[^"\\\n])*+"?',
        r"'[^'\n]*+'?",
    ]
)
COMMENT = r"#[^\n]*"
CURLY_QUOTES = "\u201c\u201d\u201e\u2018\u2019\u201a\u00ab\u00bb\u300c\u300d"
DASHES = "\u2212\u2013\u2014"

# The first pattern that fits a line names its mistake. In the message, \1 is what the first ( ) matched.
# By then the line has no comment, and each string in it is "".
MISTAKES = [
    (r"^```", "take out the lines of ``` round the level"),
    (r"^(?://|;|-- |/\*|%)", "a comment begins with #"),
    (r"^\[[^\]]*$|^\[\[[^\]]*\]$|^\[[^\[]*\]\]$", "a heading needs [[two brackets]] at each end"),
    (r"^\[+ *[a-z]+[ .]*\d+ *\]+$", "a heading has no number: write the same one again for each thing"),
    (r"^\[+ *[a-z]+ +[a-z][\w ]*\]+$", "a heading has no spaces: write it like [[name]] or [[name.part]]"),
    (r"^\[+[a-z][\w.]*\]+[^\],]", "a heading needs a line of its own"),
    (r"^\w+ *:(?!.*=)", "put = after the key, not a colon"),
    (r"^\w+ *\t[^=]*$", "it has a tab in place of the = after the key"),
    (r"^([a-z]\w*(?: +\w+)+) *=", r'the key "\1" has a space in it: use _ between words'),
    (r"==", "write one =, not two"),
    (r"=$", 'there is nothing after the =. A colour needs quotes, like "#ff8800"'),
    (r"= *(true|false)$", r"write true or false in small letters, not \1"),
    (r"= *(yes|no|on|off)$", r'write true or false, not \1. Text needs "quotes" round it'),
    (r"^[\w.]+ *=\s*[^\W\d][^=]*$", 'text needs "quotes" round it'),
    (r"=\s*(-?\d+),(\d+)\b(?! *[,.])", r"\1,\2 has a decimal comma: write \1.\2, with a point"),
    (r"^[^\[{]*=.*=", "give each key a line of its own"),
    (r";$", "take out the semicolon at the end"),
    (r"\d *;", "put commas between numbers, not semicolons. A decimal takes a point, as in 1.5"),
    (r"//", "a comment begins with #"),
    (r"(?<![\w.])\.(\d+)", r"a number needs a digit before its point: write 0.\1, not .\1"),
    (r"\b(\d+)\.(?!\d)", r"a number needs a digit after its point: write \1.0 or \1"),
    (r"(?<![\w.])0+(\d+)", r"a number cannot begin with 0: write \1"),
    (r"= *\(|[\[,] *\(|= *\{[^=]*$", "a list of numbers takes [square brackets]"),
    (r"\d *\t\s*-?\d", "it has a tab between two numbers: put a comma there"),
    (r"\d +-?\d|\] *\[", "put commas between the numbers, and [square brackets] round the list"),
    (r"\d *[*/+^] *\d|\d - \d", "a level cannot do sums: write the answer"),
    (r"[-+] +\d", "take out the space between the sign and its number"),
    (
        r"\b(\d+(?:\.\d+)?) *(?!e[-+]?\d)((?:[^\W\d]|[°%])[^\s,\]]*)",
        r'write \1 alone, with no unit: take out "\2"',
    ),
    (r"^[\w.]+ *=[^\[{=]*\d *, *-?\d[^=]*$", "a list of numbers needs [square brackets] round it"),
    (r"^[\w.]+ *=(?:[^\[]*|.*\]),$", "take out the comma at the end"),
    (r", *,", "it has two commas in a row"),
    (r'""\s*\w', "there is text outside the quotes. To have quotes inside text, use 'single' ones"),
]


def explain(text: str, problem: str) -> tuple[int, str]:
    """The number of the line at fault, and what is wrong with it. `problem` is tomllib's own message."""
    lines = text.split("\n")
    bare = re.sub(f"{STRING}|{COMMENT}", emptied, text).split("\n")
    found = re.search(r"\(at line (\d+), column \d+\)$", problem)
    number = int(found[1]) if found else text.rstrip().count("\n") + 1
    line = bare[number - 1].strip(" \t")[: 10 * LONGEST_QUOTE]
    opened = open_bracket(bare[: number - 1])
    mistake = wrong_character(lines[number - 1], line, problem) or wrong_form(line, bool(opened))
    if opened and re.match(r"[\w.]+ *=|\[+[A-Za-z]", line):  # the next key or heading has come too soon
        number, mistake = opened, NEVER_CLOSED
    elif not mistake:
        if not found:  # tomllib got to the end of the text
            opened = open_bracket(bare)
        if opened and not found:
            number, mistake = opened, NEVER_CLOSED
        elif not opened and not re.search(r"[=\[\]]", line):
            typed = short(lines[number - 1].strip(), LONGEST_QUOTE)
            return number, f'"{typed}" is not key = value. If it is a title, put # in front of it'
        else:
            mistake = in_plain_words(problem, inside_list=bool(opened))
    return number, f"{mistake}, in: {short(lines[number - 1].strip(), LONGEST_QUOTE)}"


def emptied(found: re.Match[str]) -> str:
    """A string becomes "" and a comment nothing, with as many lines as before."""
    return ("" if found[0].startswith("#") else '""') + "\n" * found[0].count("\n")


def open_bracket(lines: list[str]) -> int:
    """The number of the line that began a list which is still open after these lines, or 0."""
    depth = began = 0
    for number, line in enumerate(lines, 1):
        began = began if depth > 0 else number
        depth += line.count("[") - line.count("]")
    return began if depth > 0 else 0


def wrong_character(typed: str, line: str, problem: str) -> str:
    """Name a look-alike character, such as the curly quotes of a word processor, or return ""."""
    unclosed = re.match(
        r"Illegal character '\\n'|Unterminated string|Expected \"'|Found invalid.*\\n", problem
    )
    if set(CURLY_QUOTES) & set(typed if unclosed else line):
        return 'it has curly quotes: type plain ones, like "this", instead'
    if unclosed:
        return "a quote is never closed: text needs the same one at each end"
    for character in line:
        plain = "-" if character in DASHES else unicodedata.normalize("NFKC", character)
        if plain != character and plain.isascii() and character not in "²³º":
            name = unicodedata.name(character).lower()
            article = "an" if name[0] in "aeiou" else "a"
            return f"it has {article} {name}: type a plain {plain.strip() or 'space'} instead"
        if not character.isprintable() and character != "\t":
            return "it has an invisible character: delete the line and type it again"
    return ""


def wrong_form(line: str, inside_list: bool) -> str:
    """The first of MISTAKES that fits. A line with no value may be a title, so only ^ patterns apply."""
    has_value = inside_list or "=" in line
    for pattern, mistake in MISTAKES:
        if (has_value or pattern.startswith("^")) and (found := re.search(pattern, line, re.IGNORECASE)):
            return found.expand(mistake)
    return ""


def in_plain_words(problem: str, inside_list: bool) -> str:
    if problem.startswith(("Cannot declare", "Cannot overwrite")):
        return "this name is used twice, or its thing is not above it: give each thing [[two brackets]]"
    if problem.startswith("Unescaped"):
        return "a \\ in text must be doubled"
    if problem.startswith("Unclosed array") and inside_list:
        return "a comma is missing, here or at the end of the line before"
    return "this is not valid TOML: " + short(problem.partition(" (at ")[0], LONGEST_QUOTE)
