"""Which source a message is about."""

import hashlib

import pytest

from worthwhile import InputError, focus
from worthwhile.attention.liveness import fitted
from worthwhile.engine.mind.attention_vocabulary import vocabulary
from worthwhile.lab.attention.labelled import TEXTS, digest_trials, message_trials, texts

from support.required import missing

SOURCES = [
    {"name": "acct_bal", "description": "Prepaid credit with the model provider"},
    {"name": "mbox", "description": "Unread email"},
    {"name": "ctl", "description": "Results of the health checks"},
    {"name": "gcal", "description": "Meetings and appointments"},
    {"name": "onef916-visit", "aliases": ["robot forum"]},
    {"name": "x7", "claims": ["weather"]},
]
RAMBLE = "The email from my aunt was about money, the weather and a meeting long ago. " * 3


def offered(message, sources=SOURCES, **options):
    return [each.name for each in focus(message, sources=sources, **options).sources]


@pytest.mark.parametrize(
    ("message", "names"),
    [
        ("Are we skint?", ["acct_bal"]),
        ("HAS DANA REPLIED", ["mbox"]),
        ("all back up?", ["ctl"]),
        ("What have I got on tomorrow?", ["gcal"]),
        ("Anything on the robot forum?", ["onef916-visit"]),
        ("Do I need an umbrella?", ["x7"]),
        ("Any new email, and how much credit is left?", ["acct_bal", "mbox"]),
        (f"{RAMBLE} Anyway, is everything running?", ["ctl"]),
        ("check my email and calendar", ["gcal", "mbox"]),
        ("The meeting with Jo. Is it still on?", ["gcal"]),
        ("i need to know how much credit remains", ["acct_bal"]),
        (RAMBLE, []),
        ("Who invented email?", []),
        ("What is the Bank of Canada doing now?", []),
        ("Write an email to my aunt.", []),
        ("Is the dishwasher finished?", []),
    ],
)
def test_a_message_gets_its_source_or_none(message, names):
    assert sorted(offered(message)) == names
    assert offered(message, SOURCES[::-1]) == offered(message)


@pytest.mark.parametrize(
    "message", ["I adore my email", "the weather was lovely in Crete", "At any rate, who are you?"]
)
def test_a_remark_gets_no_source_however_well_its_words_match(message):
    assert offered(message, [*SOURCES, {"name": "rate"}]) == []


def test_the_kind_of_answer_decides_between_sources_on_one_subject():
    sources = [
        {"name": "a", "description": "How much the mooring fee is"},
        {"name": "b", "description": "When the mooring fee is due"},
    ]
    assert offered("how much do i pay for the mooring", sources)[0] == "a"
    assert offered("what day do i pay for the mooring", sources)[0] == "b"


def test_the_stored_classifier_is_the_one_that_the_examples_give():
    """If this fails, run `python -m benchmarks._attention_weights`."""
    known = vocabulary()
    fresh, stored = fitted(known.phrasing, known.live, known.other), known.liveness.weights
    assert max(abs(fresh.get(name, 0) - stored.get(name, 0)) for name in {*fresh, *stored}) < 0.04


def test_a_similarity_finds_what_shares_no_word():
    def similarity(text, others):
        return [0.9 if "Meetings" in each else 0.0 for each in others]

    assert offered("Is my rendezvous still today?") == []
    assert offered("Is my rendezvous still today?", similarity=similarity) == ["gcal"]
    assert offered("Who invented the rendezvous?", similarity=similarity) == []


@pytest.mark.parametrize("cosines", [[0.5], [float("nan")] * 10_000])
def test_a_similarity_that_misbehaves_is_named(cosines):
    with pytest.raises(InputError, match="similarity: should return one finite number"):
        offered("Any email?", similarity=lambda text, others: cosines[: len(others)])


def test_one_name_stands_out_among_many_alike_but_a_shared_word_picks_none():
    sources = [{"name": f"pump{n}", "description": "Health and flow rate"} for n in range(300)]
    assert offered("is pump17 ok?", sources) == ["pump17"]
    assert offered("what is the flow rate now?", sources) == []


def test_real_embeddings_match_by_meaning():
    from worthwhile.adapters.embeddings import similarity

    try:
        similarity("a", ["b"])
    except InputError as error:
        missing(str(error))
    sources = [*SOURCES, {"name": "apiary", "description": "Honey bee colony weights"}]
    assert offered("How are my beehives doing today?", sources) == []
    assert offered("How are my beehives doing today?", sources, similarity=similarity) == ["apiary"]


def test_the_sealed_sets_are_as_they_were_sealed():
    seals = [line.split() for line in (TEXTS / "SHA256SUMS").read_text().splitlines()]
    assert len(seals) == 3
    for digest, name in seals:
        assert hashlib.sha256((TEXTS / name).read_bytes()).hexdigest() == digest


def test_the_dev_sets_keep_their_figures():
    counts = {}
    for path in TEXTS.iterdir():
        if path.name.startswith("dev"):
            labelled = texts(path.name.removesuffix(".yaml"))
            for trial in (*message_trials(labelled), *digest_trials(labelled)):
                counts.setdefault(trial.measure, []).append(trial.counts)
    shares = {measure: sum(each) / len(each) for measure, each in counts.items()}
    assert min(shares["precision"], shares["right source"]) >= 0.875
    assert shares["false fires"] <= 0.027
    assert shares["false fires on look-alikes"] <= 0.065
    assert shares["buried line raised"] >= 0.97
    assert shares["false alarms"] <= 0.015
