"""Each call in a usage log counts once, at its price."""

import gzip
import json
import shutil
from datetime import UTC, datetime
from pathlib import Path
from random import Random

import pytest
import zstandard

from worthwhile import InputError, audit_log
from worthwhile.adapters.logs.calls import files, folder
from worthwhile.adapters.tables.options import BY_CONTENT
from worthwhile.adapters.usage.prices import CallPrices, PriceList
from worthwhile.adapters.usage.record import Usage

from support.logs import saved
from support.usage_logs import (
    HAIKU,
    MILLION,
    codex,
    event,
    header,
    reply,
    said,
    span,
    spend_row,
    total,
    written,
)

SAMPLES = Path(__file__).parent / "samples"
TOTALS = {
    "claude": (7071, {"fix-kettle": 5706, "whistle": 1365}),
    "codex": (4650, {"fix-kettle": 2800, "whistle": 1850}),
    "codex-records.jsonl": (2500, {}),
    "otel-claude.jsonl": (2825, {"fix-kettle": 2825}),
    "otel-genai.json": (1650, {}),
    "litellm.json": (1650, {"fix-kettle": 1100, "whistle": 550}),
}
ALL_TOKENS = sum(tokens for tokens, _ in TOTALS.values())


@pytest.fixture
def spend(tmp_path):
    def read(*logs, **options):
        for number, rows in enumerate(logs):
            written(tmp_path / f"{number}.jsonl", *rows)
        return audit_log(tmp_path, **options).spend

    return read


@pytest.mark.parametrize("name", TOTALS)
def test_the_samples(name, tmp_path):
    backlog = saved(tmp_path, [{"id": "fix-kettle"}, {"id": "whistle"}])
    found = audit_log(SAMPLES / name, backlog=backlog).spend
    assert (found.tokens, {each.task_id: each.tokens for each in found.by_task}) == TOTALS[name]
    assert found.unjoined_usd + sum(e.usd for e in found.by_task) == pytest.approx(found.usd)
    if stated := {"otel-claude.jsonl": 0.03, "litellm.json": 0.05}.get(name):
        assert (found.usd, found.estimated_usd) == (stated, 0)


def test_copies_archives_and_strangers_change_nothing(tmp_path):
    shutil.copytree(SAMPLES, tmp_path / "a")
    for number, path in enumerate(each for each in SAMPLES.rglob("*") if each.is_file()):
        data = path.read_bytes()
        (tmp_path / f"{number}.zst").write_bytes(zstandard.compress(data))
        (tmp_path / f"{number}.gz").write_bytes(gzip.compress(data))
    (tmp_path / "notes.md").write_text(f"# An example\n\n{json.dumps(reply())}\n")
    (tmp_path / "state.sqlite").write_bytes(b"SQLite format 3\0" + bytes(range(256)))
    (tmp_path / "settings.json").write_text('{"model": "opus"}')
    (tmp_path / "cut.gz").write_bytes(gzip.compress(b"{}" * 999)[:20])
    (tmp_path / "a" / "loop").symlink_to(tmp_path)
    audit = audit_log(tmp_path)
    assert (audit.spend.tokens, audit.spend.sessions) == (ALL_TOKENS, 7)
    assert (audit.spend.skipped["unrelated_files"], audit.spend.skipped["unreadable_files"]) == (
        3,
        1,
    )
    assert "cut.gz" in " ".join(audit.limits)


def test_several_processes_find_the_same(monkeypatch):
    monkeypatch.setattr(folder, "_BYTES_FOR_A_PROCESS", 1)
    alone = folder.read_usage(SAMPLES, BY_CONTENT)
    assert folder.read_usage(SAMPLES, BY_CONTENT, processes=2) == alone


@pytest.mark.parametrize(
    "save",
    [
        lambda rows: "\r\n".join(map(json.dumps, rows)).encode("utf-8-sig"),
        lambda rows: "\n".join(map(json.dumps, rows)).encode("utf-16"),
        lambda rows: "".join(map(json.dumps, rows)).encode(),
        lambda rows: json.dumps(rows).encode(),
        lambda rows: "\n".join(json.dumps(e, indent=2, sort_keys=True) for e in rows).encode(),
    ],
)
@pytest.mark.parametrize("name", ["codex-records.jsonl", "otel-claude.jsonl"])
def test_a_log_as_other_tools_save_it(name, save, tmp_path):
    rows = list(map(json.loads, (SAMPLES / name).read_text().splitlines()))
    (tmp_path / "log").write_bytes(save(rows))
    assert audit_log(tmp_path / "log").spend.tokens == TOTALS[name][0]


def test_damage_is_counted_and_loses_only_itself(tmp_path):
    half_an_emoji = reply(cwd="\ud83d")
    path = written(tmp_path / "a.jsonl", reply(), {"type": "news"}, half_an_emoji, [1], reply())
    with path.open("ab") as file:
        file.write(b"\xff\xfe noise\n" + json.dumps(reply()).encode()[:-40])
    found = audit_log(path).spend
    assert (found.usd, found.skipped) == (3, {"damaged_lines": 2, "unknown_events": 2})


@pytest.mark.parametrize("odd", [None, "x", -5, [], {}, True, 1e400, 10**30])
def test_no_field_of_another_type_is_a_crash(odd, tmp_path):
    def changed(value):
        if isinstance(value, dict | list):
            for key in value if isinstance(value, dict) else range(len(value)):
                for other in (odd, *changed(value[key])):
                    copy = value.copy()
                    copy[key] = other
                    yield copy

    for number, path in enumerate(each for each in SAMPLES.rglob("*") if each.is_file()):
        texts = path.read_text().splitlines() if path.suffix == ".jsonl" else [path.read_text()]
        rows = list(map(json.loads, texts))
        written(tmp_path / f"{number}", *rows, *(each for row in rows for each in changed(row)))
    assert audit_log(tmp_path).spend.tokens >= ALL_TOKENS


def test_a_folder_with_no_logs_and_a_document_past_the_limit_are_refused(tmp_path, monkeypatch):
    with pytest.raises(InputError, match="holds no logs of Claude Code, Codex"):
        audit_log(tmp_path)
    (tmp_path / "page").write_text(json.dumps(spend_row()).replace("}", ",}"))
    with pytest.raises(InputError, match="a log of LiteLLM, but is not valid JSON"):
        audit_log(tmp_path / "page")
    monkeypatch.setattr(files, "LARGEST_DOCUMENT", 100)
    with pytest.raises(InputError, match="save it as JSON Lines"):
        audit_log(SAMPLES / "litellm.json")


def test_an_unknown_model_is_a_marked_guess_until_it_has_a_price(spend):
    rows = [reply(model="mystery-1"), reply()]
    found = spend(rows)
    assert (found.usd, found.estimated_usd, found.unpriced_models) == (16, 15, ("mystery-1",))
    found = spend(rows, model_prices={"mystery-1": (2, 8)})
    assert (found.usd, found.estimated_usd, found.unpriced_models) == (3, 0, ())


@pytest.mark.parametrize(
    "model",
    ["claude-sonnet-4-5", "claude-opus-4-6", "gpt-5.4", "deepseek-chat", "sonar", "mine", "?"],
)
def test_prices_in_bulk_are_the_price_lists(model):
    random, own = Random(1), {"mine": (2, 8)}
    bulk = CallPrices(own)
    for size in (1, 1000, 199_999, 200_000, 200_001, 272_001, 900_000) * 2:
        read = random.randint(0, size)
        wrote = random.randint(0, size - read)
        tier = random.choice([(), (("speed", "fast"),), (("service_tier", "priority"),)])
        counts = size - read - wrote, read, wrote, random.randint(0, 9000)
        usage = Usage(model, *counts, cached_for_an_hour=wrote // 3, tier=tier)
        at = random.uniform(1.75e9, 1.79e9)
        slow = PriceList(own, at=datetime.fromtimestamp(at, UTC)).price(usage)
        assert bulk.price(usage, at) == (pytest.approx(float(slow.usd)), bool(slow.unpriced))


def test_a_call_has_the_price_of_its_day(spend):
    days = ("2025-05-01T00:00:00Z", "2025-07-01T00:00:00Z")
    assert spend([reply(model="o3", timestamp=day) for day in days]).usd == 10 + 2


def test_claude_keeps_the_largest_count_but_not_a_side_conversations(spend):
    def grown(output, **fields):
        return reply("m", usage={"input_tokens": 10, "output_tokens": output}, **fields)

    aside = [grown(999, isSidechain=True, requestId="other")]
    progress = {"type": "progress", "sessionId": "s", "data": {"message": reply("only-here")}}
    assert spend(aside, [grown(1), grown(70), grown(2), progress]).tokens == 80 + MILLION


def test_claude_counts_compaction_and_says_when_output_is_a_floor(tmp_path):
    steps = [{"type": "compaction", "input_tokens": 500}, {"type": "message", "input_tokens": 7}]
    rows = [reply(usage={"input_tokens": 7, "iterations": steps}, stop=None) for _ in range(3)]
    audit = audit_log(written(tmp_path / "a.jsonl", *rows))
    assert audit.spend.tokens == 3 * 507
    assert "a floor" in " ".join(audit.limits)


def test_codex_survives_a_full_context_and_totals_that_start_again(spend):
    full = {"total_token_usage": {"total_tokens": 272_000}, "last_token_usage": {"total_tokens": 9}}
    overflow = codex("event_msg", type="token_count", info=full)
    rows = [
        *header("a"),
        total(100, 100),
        total(300, 200),
        overflow,
        total(100, 100),
        total(150, 0),
    ]
    assert spend(rows).tokens == 450


def test_codex_forks_share_their_history_even_without_the_parent(spend):
    parent = [*header("p"), total(100, 100), total(300, 200)]
    forks = [[header(f"f{n}", forked_from_id="p")[0], *parent, total(300 + n, n)] for n in (10, 20)]
    assert spend(*forks).tokens == 300 + 10 + 20
    assert spend(*forks, parent).tokens == 300 + 10 + 20


def test_codex_forks_that_spend_alike_both_count_and_a_subagent_is_no_session(spend):
    forks = [[*header(name, forked_from_id="p"), total(150, 50)] for name in "ab"]
    source = {"subagent": {"thread_spawn": {"parent_thread_id": "p"}}}
    found = spend(
        [*header("p"), total(100, 100)], *forks, [*header("c", source=source), total(7, 7)]
    )
    assert (found.tokens, found.sessions) == (207, 3)


def test_codex_uses_records_only_in_the_turns_that_have_them(spend):
    turns = [codex("turn_context", turn_id=name, model="gpt-5") for name in ("old", "new")]
    record = codex("token_usage_record", turn_id="new", response_id="r", usage={"input_tokens": 50})
    assert (
        spend([*header("a"), turns[0], total(9, 9), turns[1], total(59, 50), record]).tokens == 59
    )


def test_a_call_in_several_kinds_of_log_counts_once_at_the_higher_cost(spend):
    counts = {"session.id": "s", "model": HAIKU, "input_tokens": MILLION, "request_id": "req"}
    telemetry = [
        event(counts | {"cost_usd": 1.0}),
        span("1", counts, name="claude_code.llm_request"),
    ]
    gateway = [spend_row("msg", spend=1.5, request_tags=["task:t"])]
    found = spend([reply("msg", requestId="req")], telemetry, gateway)
    assert (found.calls, found.tokens, found.usd, found.estimated_usd) == (1, MILLION, 1.5, 1.5)
    assert found.by_task[0].task_id == "t"


def test_an_event_with_no_id_is_matched_in_its_session_and_beats_a_guess(spend):
    counts = {"session.id": "s", "input_tokens": MILLION, "cost_usd": 2.0}
    events = [event(counts), event(counts | {"session.id": "other"})]
    found = spend([reply(model="mystery-1", requestId="req")], events)
    assert (found.calls, found.usd, found.unpriced_models) == (2, 4, ())


def test_spans_find_their_parents_and_labels_in_other_files(spend):
    def used(tokens):
        return {"gen_ai.usage.input_tokens": tokens, "gen_ai.response.id": "chatcmpl-1"}

    children = [span("3", used(10), parent="2"), span("4", used(20), parent="2")]
    parents = [span("2", {}, parent="1"), span("1", used(30) | {"task.id": 412})]
    found = spend(children, parents, children)
    assert [(each.task_id, each.tokens, each.sessions) for each in found.by_task] == [
        ("412", 30, 1)
    ]
    assert found.tokens == 30


def test_a_span_is_priced_by_its_provider(spend):
    model = {"gen_ai.provider.name": "openai", "gen_ai.request.model": "text-embedding-3-small"}
    assert spend([span("1", model | {"gen_ai.usage.input_tokens": MILLION})]).usd == 0.02


def test_spans_as_the_python_sdk_prints_them(tmp_path):
    attributes = {"gen_ai.usage.input_tokens": MILLION, "gen_ai.request.model": HAIKU}
    printed = {"name": "chat", "context": {"trace_id": "0x1", "span_id": "0x2"}}
    (tmp_path / "out").write_text(json.dumps(printed | {"attributes": attributes}, indent=4) * 2)
    assert audit_log(tmp_path).spend.usd == 1


def test_litellm_as_lines_pages_and_csv(tmp_path):
    rows = [spend_row(f"c{n}", n, request_tags='["task:a"]', spend=0.25) for n in range(4)]
    pages = [{"data": rows[:3], "total": 9}, {"data": rows[2:], "total": 9}]
    paths = [written(tmp_path / "lines", *rows), written(tmp_path / "pages", *pages)]
    paths += [saved(tmp_path, [row | {"spend": "0,25"} for row in rows], delimiter=";")]
    for path in (*paths, tmp_path):
        found = audit_log(path).spend
        assert [(e.task_id, e.usd, e.tokens) for e in found.by_task] == [("a", 1, 4400)]
    assert "has 9 rows, and these pages hold only 4" in " ".join(audit_log(paths[1]).limits)


def test_litellm_keeps_the_whole_rows_of_a_download_that_was_cut(tmp_path):
    (tmp_path / "cut").write_text(json.dumps({"data": [spend_row() for _ in range(3)]})[:-60])
    assert audit_log(tmp_path).spend.usd == 2


def test_litellm_calls_without_a_session_are_grouped_until_they_pause(spend):
    rows = [spend_row(minute=m, session_id=f"random-{m}", api_key="k") for m in (0, 5, 20, 200)]
    assert spend(rows).sessions == 2


@pytest.mark.parametrize("stated", [0, None, "n/a"])
def test_a_model_that_litellm_could_not_price_is_not_free(spend, stated):
    assert spend([spend_row(spend=stated, model=HAIKU)]).usd == 0.0015


def test_daily_sums_count_only_for_days_without_single_calls(tmp_path, spend):
    days = [("2026-03-01", "task:a"), ("2026-03-01", "User-Agent: curl"), ("2026-03-02", "task:a")]
    sums = [{"Date": d, "Tag": t, "Spend ($)": "1,200.5000", "Total Tokens": 9} for d, t in days]
    saved(tmp_path, sums)
    assert spend([spend_row()]).usd == 1201.5


def test_the_window_is_all_unless_it_is_given(spend):
    rows = [reply(minute=days * 1440) for days in (0, 20, 29)]
    assert [spend(rows, window=each).usd for each in (None, "10d", "1d")] == [3, 2, 1]
    assert spend([said("hello"), *rows], until=datetime(2026, 3, 3, tzinfo=UTC)).usd == 1
    assert spend(rows, until=datetime(2020, 1, 1, tzinfo=UTC)).usd == 0


def test_an_unmarked_fork_leaves_its_history_to_the_session_that_ended_first(tmp_path):
    written(tmp_path / "z.jsonl", reply("m1", session="z"))
    written(tmp_path / "a.jsonl", reply("m1", session="a"), reply(session="a", minute=9))
    found = audit_log(tmp_path).spend
    assert (found.usd, found.sessions) == (2, 2)


def test_two_spans_of_one_response_count_once(spend):
    fields = {"gen_ai.response.id": "r1", "gen_ai.usage.input_tokens": 100}
    assert spend([span("a", fields), span("b", fields)]).tokens == 100


def test_like_calls_in_two_kinds_of_log_pair_off(spend):
    fields = {"session.id": "s", "input_tokens": 10**6, "model": HAIKU}
    events = [event(fields | {"event.sequence": number}) for number in (1, 2)]
    assert spend([reply(), reply()], events).calls == 2


def test_a_log_is_recognised_behind_a_long_first_prompt(spend):
    long = {"messages": "x" * 70_000}
    assert spend([long | spend_row()], [{"message": long} | said("x" * 70_000), reply()]).usd == 2


def test_a_table_of_tasks_stays_one_whatever_usage_it_has(tmp_path):
    rows = [{"task_id": "a", "usd": 3, "message": {"usage": {"input_tokens": 5}}}]
    assert audit_log(written(tmp_path / "a.jsonl", *rows)).spend.usd == 3
    rows = [{"id": "a", "score": 1, "cost": 2, "request_id": "r", "spend": 9}]
    assert audit_log(written(tmp_path / "b.jsonl", *rows)).spend.usd == 2
