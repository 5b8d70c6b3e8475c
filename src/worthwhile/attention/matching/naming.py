"""Learning a source's alias from a correction, and finding the sources that a reply mentions."""

from collections.abc import Iterable, Mapping, Sequence

from worthwhile.attention.matching.questions import questions
from worthwhile.attention.sources import Source
from worthwhile.attention.vocabulary import AttentionVocabulary
from worthwhile.attention.words import Lexicon, words


def alias_from(message: str, vocabulary: AttentionVocabulary) -> str:
    """Return the message's words for its subject: from its first content word to its last."""
    asked = [each.text for each in questions(message, vocabulary)]
    said = words(max(asked, key=vocabulary.liveness.of, default=message[:400]))
    content = [at for at, word in enumerate(said) if vocabulary.lexicon.weight(word) == 1]
    return " ".join(said[content[0] : content[-1] + 1] if content else said)[:500]


def speaks_of(
    statement: str,
    sources: Iterable[Source],
    linking: Mapping[str, Sequence[str]],
    lexicon: Lexicon,
) -> set[str]:
    """Return the sources that a statement mentions by name, alias or their `linking` words."""
    said = set(lexicon.stems(statement))
    found = set()
    for source in sources:
        names = [words(text) for text in (source.name, *source.aliases)]
        phrases = [[word for word in name if lexicon.weight(word)] for name in names]
        phrases.append([word for word in linking.get(source.name, ()) if lexicon.weight(word) == 1])
        if any(phrase and said.issuperset(map(lexicon.stem, phrase)) for phrase in phrases):
            found.add(source.name)
    return found
