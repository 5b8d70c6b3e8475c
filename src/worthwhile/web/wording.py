"""The owner's words for terms that the engine and the audit have names for."""

from worthwhile.audit.findings import plain_name

_PLAIN = {
    "exploitation": "new work",
    "board": "backlog",
    "last_rites": "fading concerns",
}


def plainly(name: str) -> str:
    return _PLAIN.get(name) or plain_name(name)


def output_lines(text: str) -> list[str]:
    """Return the lines of a diff or a log. Characters that could disguise a line are spelt out."""
    lines = text.replace("\r\n", "\n").expandtabs(4).removesuffix("\n").split("\n")
    return [line if line.isprintable() else "".join(map(_visible, line)) for line in lines]


def _visible(character: str) -> str:
    return character if character.isprintable() else f"<U+{ord(character):04X}>"
