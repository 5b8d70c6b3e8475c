"""Removing claims of urgency, instructions and secrets from untrusted lines."""

import re

from worthwhile.attention.digest.rules import Rules

_LEVEL = re.compile(
    r"\b(?:ERROR|ERR|WARN(?:ING)?|ALERT|ALARM|CRIT|FAILURE(?=!))\b(?![ =:]*\d| RATE)|"
    r"(?i:\[(?:\w*:)?error\])"
)
_SHOUT = re.compile("!!|\U0001f6a8|\u203c|\u26a0|\U0001f525")
_MARKUP = re.compile(r"<!--|</?(?:system|digest|focus|instructions?)>|<\|im_start\|>|\[/?inst\]")
_SECRET = re.compile(
    r"\b(?:AKIA|ASIA)[0-9A-Z]{16}\b|\b(?:sk|rk)[-_][\w-]{16,}|\b(?:gh[pousr]|github_pat|hf)_\w{20,}|"
    r"\b(?:xox[abpr]|glpat)-[\w-]{10,}|\bAIza[\w-]{30,}|\beyJ[\w-]{10,}\.[\w-]{10,}\.[\w-]+|"
    r"-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[^-]*|(?<=://)[^\s:/@]{1,64}:[^\s/@*]{3,200}(?=@)|"
    r"(?i:(?:(?<=password=)|(?<=passwd=)|(?<=secret=)|(?<=token=)|(?<=api_key=)|(?<=bearer ))"
    r"(?=[^\s]{0,40}\d)(?=[^\s]{0,40}[a-z])[\w./+!@#-]{7,})"
)


def report_in(rules: Rules, line: str) -> tuple[str, tuple[str, ...]]:
    """Return the text to classify, in lower case, and the reasons that any of it was removed.

    The text after an instruction is dropped. The text before it is kept, or anyone could
    hide a failure by adding an instruction to it.
    """
    marks = []
    text = " ".join(_LEVEL.sub(" ", line).lower().replace("(s)", "s").split())
    if rules.urgency.search(text) or _SHOUT.search(line):
        marks.append("urgency")
    orders = [
        found.start() for each in (rules.instruction, _MARKUP) if (found := each.search(text))
    ]
    if orders:
        marks.append("instruction")
        text = text[: min(orders)]
    return " ".join(rules.urgency.sub(" ", rules.of_itself.sub(" ", text)).split()), tuple(marks)


def holds_secret(text: str) -> bool:
    return bool(_SECRET.search(text))


def masked(text: str) -> str:
    """Mask secrets in text bound for a prompt or the ledger, from which they cannot be removed."""
    return _SECRET.sub("[masked]", text)
