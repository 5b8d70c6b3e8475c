"""The `audit` command, which checks whether priority decided where the money went."""

import os
from collections.abc import Sequence
from contextlib import closing
from datetime import UTC, datetime, time, tzinfo
from functools import partial
from pathlib import Path
from typing import Annotated
from zoneinfo import ZoneInfo

import typer

import worthwhile
from worthwhile.audit.scoring import FEWEST_CASES, Bench
from worthwhile.cli.audit.findings import show, show_next_steps
from worthwhile.cli.common import options, output
from worthwhile.cli.common.importing import Dates, Format, Map, Means, read_options_from
from worthwhile.cli.common.options import DEFAULT_HOME, Home, Json, ModelPrice, Timezone, valued
from worthwhile.core.errors import InputError
from worthwhile.core.model import Argument, located
from worthwhile.core.times import ZoneName, moment, zoned
from worthwhile.engine import history_of, open_ledger, require_mind, settings_at


def audit(
    log: Annotated[
        Path | None,
        typer.Argument(
            metavar="LOG",
            help="A folder or file of Claude Code, Codex, OpenTelemetry or LiteLLM logs, a table "
            "of tasks, or a tracker's export. Default: the home's ledger.",
        ),
    ] = None,
    window: Annotated[
        str | None,
        valued("TIME", "How far back to look: 24h, 30d or all. Default: 7d; all of usage logs."),
    ] = None,
    until: Annotated[
        str | None, valued("DATE", "End the window at this date. Default: where the data ends.")
    ] = None,
    backlog: Annotated[
        Path | None, valued("FILE", "The tasks to join LOG's spend to, funded or not.")
    ] = None,
    model_price: ModelPrice = None,
    mapping: Map = None,
    means: Means = None,
    dates: Dates = None,
    format: Format = None,
    timezone: Timezone = None,
    bench: Annotated[
        list[Path] | None,
        options.repeated(
            "--bench",
            "FILE",
            "A result of `bench --out` to add to the score. Later ones are baselines.",
        ),
    ] = None,
    html: Annotated[Path | None, valued("FILE", "Write the findings as an HTML page.")] = None,
    csv: Annotated[Path | None, valued("FILE", "Write the findings as a CSV table.")] = None,
    home: Home = DEFAULT_HOME,
    as_json: Json = False,
) -> None:
    """Show where the money went, and whether priority decided it.

    Reads the home's ledger, or LOG, and changes nothing. Exits 1 if it raises a flag.
    """
    # Imported late, because `worthwhile --help` loads this module and these load NumPy.
    from worthwhile.adapters.logs.audit import read_log
    from worthwhile.adapters.logs.sessions import UsageWindow
    from worthwhile.audit import report
    from worthwhile.audit.export import as_csv

    length = report.read_window("all" if window is None else window)
    options.check_outputs([html, csv], [log, backlog, *(bench or ())])
    scores = _bench(bench) if bench else None
    planner = None
    if log is not None:
        zone = ZoneInfo(Argument("--timezone", ZoneName)(timezone)) if timezone else UTC
        read_options = read_options_from(format=format, mapping=mapping, means=means, dates=dates)
        settings = settings_at(home, options.settings_from(model_price=model_price))
        history = read_log(
            log,
            zone=zone,
            reading=read_options,
            backlog=backlog,
            window=UsageWindow(length, _until(until, zone)),
            model_prices=settings.model_prices,
            processes=os.cpu_count() or 1,
        )
        if history.backlog:
            steering = settings.model_dump(include={"prefer", "never", "held_labels"})
            planner = partial(worthwhile.plan, **steering)
    elif any((backlog, model_price, mapping, means, dates, format, timezone)):
        raise InputError(
            "--backlog, --model-price, --map, --means, --dates, --format and --timezone need a LOG"
        )
    else:
        require_mind(home)
        with closing(open_ledger(home)) as ledger:
            history = history_of(ledger, f"{home} ({home.mind})")
    end = _until(until, history.zone)
    result = report.audit(history, window=window, until=end, bench=scores, planner=planner)
    if html:
        from worthwhile.web.report import report_page

        _write(html, report_page(result), "utf-8")
    if csv:
        # Excel reads UTF-8 only after a byte order mark.
        _write(csv, as_csv(result), "utf-8-sig")
    if as_json:
        output.print_json(result)
    else:
        show(result)
        show_next_steps(result, log, backlog, has_page=bool(html), has_bench=bool(bench))
    raise typer.Exit(bool(result.flags))


def _until(text: str | None, zone: tzinfo) -> datetime | None:
    try:
        when = None if text is None else moment(text, time_of_day=time.max)
    except ValueError as error:
        raise InputError(f"--until: {error} (got {text!r})") from None
    return when and zoned(when, zone)


def _write(path: Path, text: str, encoding: str) -> None:
    try:
        path.write_bytes(text.encode(encoding, "replace"))
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    output.note(f"Wrote {path}")


def _bench(paths: Sequence[Path]) -> Bench:
    from worthwhile.lab.harness.results import Result  # It loads the whole lab.

    with located("--bench"):
        ours, *others = map(Result.load, paths)
        if ours.suite.name != "motivation":
            raise InputError(f"{paths[0]} is of the {ours.suite.name} suite, not motivation")
        for path, other in zip(paths[1:], others, strict=True):
            if (other.suite, other.split, other.seed) != (ours.suite, ours.split, ours.seed):
                raise InputError(f"{path} has another suite, split or seed than {paths[0]}")
    families = {key: each for key, each in ours.families.items() if each.scored >= FEWEST_CASES}
    if few := ", ".join(key for key in ours.families if key not in families):
        output.warn(f"--bench: left out for having under {FEWEST_CASES} scored cases: {few}")
    baselines = {
        other.subject: other.families["A"].score
        for other in others
        if "A" in other.families and other.families["A"].scored >= FEWEST_CASES
    }
    if ours.comparison and "A" in ours.comparison.families:
        baselines[ours.comparison.against] = ours.comparison.families["A"].other
    return Bench(
        subject=ours.subject,
        heldout=ours.split == "heldout",
        partial=ours.partial,
        scores={key: each.score for key, each in families.items() if each.score is not None},
        measures={name: size for f in families.values() for name, size in f.measures.items()},
        baselines={name: score for name, score in baselines.items() if score is not None},
    )
