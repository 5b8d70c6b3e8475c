"""The summary at the end of a run: what ran, what it cost, and the best that lost."""

from collections import Counter
from pathlib import Path

from worthwhile.cli import output
from worthwhile.cli.wording import GUESS_NOTE, balance_of, cost_of, marked, show_losers, way_of
from worthwhile.core.amounts import dollars, show_all, total
from worthwhile.core.text import counted
from worthwhile.core.times import show_moment
from worthwhile.engine.engine import Engine
from worthwhile.workers.summary import End, Summary

_RESUME = "Run again to go on with the same envelope."
_ENDINGS = {
    End.UNTIL: "The run has reached its end time.",
    End.INTERRUPTED: f"The run was interrupted. {_RESUME}",
    End.MIND_INACTIVE: "This mind is not active. Run `worthwhile mind enable`, then run again.",
    End.PAUSED: "Spending is paused. End the pause with `worthwhile resume`, then run again.",
    End.FAILING: f"Three workers in a row failed at once, so the run has stopped. {_RESUME}",
}
LOG_LINES = 6


def show_summary(summary: Summary, engine: Engine) -> None:
    output.say()
    _show_recovered(summary)
    rows = [
        (
            way_of(each.task_id, each.option),
            each.outcome or "open",
            cost_of(each.cost, each.estimated),
            f"{each.seconds:.0f}s",
            each.title if each.outcome == "completed" else each.detail or each.title,
        )
        for each in summary.runs
    ]
    if rows:
        output.table(("Task", "Outcome", "Cost", "Time", "Title or cause"), rows)
        output.say()
    outcomes = Counter(each.outcome for each in summary.runs)
    counts = ", ".join(f"{count} {outcome}" for outcome, count in outcomes.most_common())
    output.say(f"{counts or 'Nothing ran'}. Spent {show_all(summary.spent)}.", "bold")
    if any(each.estimated for each in summary.runs):
        output.say("~ marks a cost that was not reported, and was charged at the hold.", "dim")
    for balance in summary.budget:
        output.say(f"Budget: {balance_of(balance, engine.settings.zone)}")
    show_losers(summary.rejected, {t.id: t.title for t in engine.tasks(finished=False)})
    output.say()
    _show_ending(summary, engine)
    output.say(f"Ledger head: {summary.head}", "dim")


def _show_recovered(summary: Summary) -> None:
    for grant in summary.recovered:
        output.say(f"{grant.task_id}: {grant.detail}: {show_all(grant.cost)}.", "yellow")


def _show_ending(summary: Summary, engine: Engine) -> None:
    if retry_at := engine.status().retry_at:
        when = show_moment(retry_at, engine.settings.zone)
        output.say(f"A quota is used up until {when}. Run again then, or use --wait.", "yellow")
    if summary.ended in _ENDINGS:
        output.say(_ENDINGS[summary.ended], "red" if summary.ended == End.FAILING else "yellow")
    if summary.ended == End.FAILING:
        output.say("If the tasks are to blame and not the agent, `drop` them or use --skip.")
        log = Path([each for each in summary.runs if each.outcome == "failed"][-1].log)
        output.say(f"The end of {log}:")
        for line in log.read_text(errors="replace").splitlines()[-LOG_LINES:]:
            output.say(f"  {output.one_line(line, 200)}")


def show_rehearsal(summary: Summary, engine: Engine) -> None:
    _show_recovered(summary)
    tasks = {task.id: task for task in engine.tasks(finished=False)}
    queue = [("now", grant.task_id, grant.hold) for grant in summary.would_start]
    queue += [("later", each.task_id, each.cost) for each in summary.rejected if each.planned]
    rows = [
        (
            when,
            task_id,
            marked(dollars(tasks[task_id].net_value), "value" in tasks[task_id].guessed),
            cost_of(cost, "cost" in tasks[task_id].guessed),
            tasks[task_id].title,
        )
        for when, task_id, cost in queue
    ]
    if rows:
        output.table(("Starts", "Task", "Net value", "Cost", "Title"), rows)
        output.say()
    cost = show_all(total(cost for _, _, cost in queue))
    output.say(f"A dry run: {counted(len(rows), 'task')} would run, for {cost}.", "bold")
    losers = [each for each in summary.rejected if not each.planned]
    show_losers(losers, {name: task.title for name, task in tasks.items()})
    if any(cell.startswith("~") for row in rows for cell in row[2:4]):
        output.say()
        output.say(GUESS_NOTE, "dim")
