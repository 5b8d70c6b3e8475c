"""Prints an audit's findings as text: the verdict, then where the money went, then the detail."""

import shlex
from collections.abc import Iterator
from pathlib import Path
from textwrap import fill
from typing import TYPE_CHECKING

from worthwhile.audit.findings import plain_name
from worthwhile.cli.common import output
from worthwhile.core.text import counted

if TYPE_CHECKING:
    from worthwhile.audit.findings import Metric
    from worthwhile.audit.report import Audit

STYLES = {"raised": "red", "unmet": "red", "clear": "green", "met": "green"}
WIDEST = 100
ROWS = 10
BAR = 30


def show(result: "Audit") -> None:
    output.say(f"{output.one_line(result.source)}: {result.extent}", "bold")
    is_usage = bool(result.spend.files)
    if result.empty:
        output.say(result.verdict)
        _paragraph("No billed call is in this window." if is_usage else result.FIRST_STEPS, 0)
    else:
        output.say()
        for remark in result.summary:
            text = f"{remark.topic:<12}{output.one_line(remark.text)}"
            _paragraph(text, 0, "yellow" if remark.warns else "", hang=12)
        _chart(result)
        _tasks(result)
        # Usage logs can answer few of these questions, and the verdict has those answers.
        if result.flags or not is_usage:
            _flags(result)
        if not is_usage:
            _statistics(result)
    if result.limits:
        _heading("Limits")
    for limit in result.limits:
        _paragraph(f"- {output.one_line(limit)}", hang=2)


def show_next_steps(
    result: "Audit", log: Path | None, backlog: Path | None, *, has_page: bool, has_bench: bool
) -> None:
    steps = list(_usage_steps(result, log, backlog)) if log and result.spend.files else []
    if result.window != "all" and any("window leaves out" in each for each in result.limits):
        steps.append("To take in everything, add --window all")
    if result.score.live is not None and not (has_bench or result.spend.files):
        steps.append("For the whole score, add --bench FILE, a result of `worthwhile bench --out`")
    if not (has_page or result.empty):
        steps.append("For every task, the charts and the statistics, add --html audit.html")
    if steps:
        _heading("Next")
    for step in steps:
        output.say(f"  {step}", "cyan")


def _usage_steps(result: "Audit", log: Path, backlog: Path | None) -> Iterator[str]:
    if backlog is None and not result.empty:
        yield "To join the spend to your tasks, add --backlog FILE"
    if result.spend.unpriced_models:
        yield "To give a price for a million tokens, add --model-price MODEL=IN,OUT"
    if result.spend.usd:
        words = [
            "worthwhile",
            "init",
            *([str(backlog)] if backlog else []),
            "--from-logs",
            str(log),
        ]
        yield f"To start from these costs: {shlex.join(words)}"


def _chart(result: "Audit") -> None:
    from worthwhile.audit.summary import money

    spend = result.spend
    has_priorities = any(each.priority for each in spend.by_task)
    portions = spend.by_priority if has_priorities else spend.by_model[:ROWS]
    if not spend.usd or not portions:
        return
    _heading(f"Dollars by {'priority' if has_priorities else 'model'}")
    planned = {each.name: each.usd for each in result.planned.by_priority} if result.planned else {}
    most, names = max(each.usd for each in portions), [output.one_line(e.name) for e in portions]
    for name, each in zip(names, portions, strict=True):
        bar = "█" * round(BAR * each.usd / most) or "▏" * bool(each.usd)
        plan = f"  plan: ~{money(planned[name])}" if name in planned else ""
        label = name.ljust(max(map(len, names)))
        output.say(f"  {label}  {bar:<{BAR}}  {money(each.usd):>10}{plan}")


def _tasks(result: "Audit") -> None:
    from worthwhile.audit.summary import UNJOINED, money

    spend = result.spend
    if not spend.files:
        return
    if spend.by_task:
        output.say()
        rows = [
            (
                e.task_id,
                money(e.usd),
                f"{e.sessions:,}",
                e.priority,
                ", ".join(e.joined_by),
                e.title,
            )
            for e in spend.by_task[:ROWS]
        ]
        output.table(("Task", "Spent", "Sessions", "Priority", "Joined by", "Title"), rows)
        _more(len(spend.by_task), "task")
    if spend.unjoined:
        output.say()
        lost = [
            (each.branch or "-", money(each.usd), f"{each.sessions:,}", UNJOINED[each.reason])
            for each in spend.unjoined[:ROWS]
        ]
        output.table(("Branch", "Not joined", "Sessions", "Why"), lost)
        _more(len(spend.unjoined), "row")


def _more(rows: int, noun: str) -> None:
    if rows > ROWS:
        output.say(f"and {counted(rows - ROWS, f'cheaper {noun}')}", "dim")


def _flags(result: "Audit") -> None:
    _heading("Flags")
    healthy = "" if result.unassessed else "green"
    _paragraph(result.verdict, style=f"bold {'red' if result.flags else healthy}")
    for check in sorted(result.checks.values(), key=lambda each: each.rank):
        if check.evidence:
            _verdict(check.status, check.title, check.evidence)
        if check.status == "raised":
            _paragraph(f"Rule: {check.rule}", 14)
            _paragraph(f"Try: {check.advice}", 14)
    if result.unassessed:
        names = "; ".join(map(plain_name, result.unassessed))
        _paragraph(f"Too little is on record to tell whether: {names}.", style="dim")


def _statistics(result: "Audit") -> None:
    for metric in filter(None, [*result.metrics.values(), result.shadow]):
        if metric.measured:
            _metric(metric)
    if criteria := [each for each in result.criteria if each.status != "unassessed"]:
        _heading("Acceptance criteria")
    for item in criteria:
        _verdict(item.status, item.title, item.detail)
    if result.score.live is not None:
        _heading("Score")
        _paragraph(f"Live use: {result.score.live} of 100")
    if result.score.total is not None:
        _paragraph(f"In all: {result.score.total} of 100")


def _heading(text: str) -> None:
    output.say()
    output.say(text, "bold")


def _paragraph(text: str, indent: int = 2, style: str = "", hang: int = 0) -> None:
    console = output.console()
    width = max(min(console.width, WIDEST), 40) if console.is_terminal else 10**6
    margins = {"initial_indent": " " * indent, "subsequent_indent": " " * (indent + hang)}
    output.say(fill(text, width, break_on_hyphens=False, **margins), style)  # type: ignore[arg-type]


def _verdict(status: str, title: str, detail: str) -> None:
    _paragraph(f"{status:<12}{title}. {detail}", style=STYLES[status], hang=12)


def _metric(metric: "Metric") -> None:
    _heading(metric.title)
    figures = [each for each in metric.figures.values() if each.value is not None]
    width = max(len(each.label) for each in figures)
    for each in figures:
        _paragraph(f"{each.label:<{width}}  {each.told}, n = {each.n:,}", hang=width + 2)
    for case in metric.examples:
        other, chosen = output.one_line(case.other, 60), output.one_line(case.chosen, 60)
        _paragraph(
            f"{other} [{case.other_priority or '-'}] lost {counted(case.times, 'time')}, "
            f"as on {case.at} to {chosen} [{case.chosen_priority}]",
            hang=2,
        )
