"""A personality, and the text that describes it in a prompt."""

from collections.abc import Iterator
from typing import Annotated, Any, TypeVar

from pydantic import AfterValidator, BeforeValidator, Field

from worthwhile.persona.section import Level, Section
from worthwhile.persona.standing import Fear, Goal, Motive
from worthwhile.persona.words import Paragraph, Prose

MOST_MOTIVES = 100
LOW, HIGH = 0.35, 0.65
M = TypeVar("M", bound=Motive)


def _distinct(motives: tuple[M, ...]) -> tuple[M, ...]:
    ids = [each.id for each in motives]
    if twice := [name for name in ids if ids.count(name) > 1]:
        raise ValueError(f"{twice[0]} is there twice; give each its own id and description")
    return motives


Lines = Annotated[
    tuple[Paragraph, ...],
    Field(max_length=100),
    BeforeValidator(lambda value: [value] if isinstance(value, str) else value),
    AfterValidator(lambda lines: tuple(dict.fromkeys(lines))),
]
Short = Annotated[str, Field(max_length=2000), AfterValidator(lambda text: " ".join(text.split()))]


class Identity(Section):
    name: Short = ""
    role: Short = ""
    background: Prose = ""


class Traits(Section):
    """Trait levels. Each of the first four scales one drive, and `steadiness` damps the mood."""

    curiosity: Level = 0.5
    diligence: Level = 0.5
    sociability: Level = 0.5
    independence: Level = 0.5
    steadiness: Level = 0.5


class Communication(Section):
    formality: Level = 0.5
    verbosity: Level = 0.5
    directness: Level = 0.5
    warmth: Level = 0.5
    humour: Level = 0.5


class Behaviour(Section):
    initiative: Level = 0.5
    caution: Level = 0.5
    persistence: Level = 0.5
    habits: Lines = ()


class Personality(Section):
    identity: Identity = Field(default_factory=Identity)
    values: Lines = ()
    traits: Traits = Field(default_factory=Traits)
    communication: Communication = Field(default_factory=Communication)
    behaviour: Behaviour = Field(default_factory=Behaviour)
    notes: Annotated[str, Field(max_length=10_000), AfterValidator(str.strip)] = ""
    goals: Annotated[
        tuple[Goal, ...], Field(max_length=MOST_MOTIVES), AfterValidator(_distinct)
    ] = ()
    fears: Annotated[
        tuple[Fear, ...], Field(max_length=MOST_MOTIVES), AfterValidator(_distinct)
    ] = ()

    def plain(self) -> dict[str, Any]:
        """Return the data for a file: every section, but no defaults of goals and fears."""
        data = self.model_dump(mode="json")
        return data | {
            "goals": [g.plain() for g in self.goals],
            "fears": [f.plain() for f in self.fears],
        }

    def brief(self) -> str:
        """Describe the personality in words, leaving out levels near the middle."""
        return "\n".join(line for line in _lines(self) if line)


# The words for the low and the high end of each slider.
ENDS = {
    "curiosity": ("content with the familiar", "curious"),
    "diligence": ("easy-going", "diligent"),
    "sociability": ("reserved", "sociable"),
    "independence": ("deferential", "independent"),
    "steadiness": ("excitable", "steady"),
    "formality": ("informal", "formal"),
    "verbosity": ("brief", "detailed"),
    "directness": ("tactful", "direct"),
    "warmth": ("matter-of-fact", "warm"),
    "humour": ("serious", "playful"),
    "initiative": ("inclined to wait until asked", "quick to take the initiative"),
    "caution": ("bold", "cautious"),
    "persistence": ("ready to move on", "persistent"),
}


def _described(section: Section) -> str:
    found = []
    for name, level in section:
        if name in ENDS and not LOW < level < HIGH:
            very = "very " if level <= 0.15 or level >= 0.85 else ""
            found.append(very + ENDS[name][level >= HIGH])
    return " and ".join(filter(None, (", ".join(found[:-1]), *found[-1:])))


def _sentence(start: str, rest: str) -> str:
    return rest and start + rest + ("" if rest.endswith((".", "!", "?")) else ".")


def _lines(personality: Personality) -> Iterator[str]:
    who = personality.identity
    yield _sentence("You are ", ", ".join(filter(None, (who.name, who.role))))
    yield who.background
    yield _sentence("Your values: ", "; ".join(each.rstrip(".") for each in personality.values))
    yield _sentence("By nature you are ", _described(personality.traits))
    yield _sentence("Your manner is ", _described(personality.communication))
    yield _sentence("At work you are ", _described(personality.behaviour))
    habits = personality.behaviour.habits
    yield _sentence("Your habits: ", "; ".join(each.rstrip(".") for each in habits))
    yield personality.notes
