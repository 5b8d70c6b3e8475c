"""Commands for an agent that runs its own loop: next, report, settle and measure."""

from typing import Annotated

import typer

from worthwhile.cli import options, output
from worthwhile.cli.options import DEFAULT_HOME, Home, Json
from worthwhile.cli.wording import cost_of, show_losers
from worthwhile.core.amounts import dollars, show_all
from worthwhile.core.errors import InputError
from worthwhile.engine.results import Grant

GrantId = Annotated[str, typer.Argument(metavar="GRANT", envvar="WORTHWHILE_GRANT_ID")]
_EFFECT = typer.Option(metavar="USD", help="What the work turned out to be worth.")


def next_(
    task_id: Annotated[
        str | None, typer.Argument(metavar="[TASK]", help="Ask for this task, not the best.")
    ] = None,
    limit: Annotated[int, typer.Option(min=0, metavar="N", help="The most grants.")] = 1,
    cost: options.Cost = None,
    holder: Annotated[str | None, typer.Option(metavar="NAME", help="Who is asking.")] = None,
    key: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Repeat it to get the same answer.")
    ] = None,
    only: options.Only = None,
    skip: options.Skip = None,
    home: Home = DEFAULT_HOME,
    as_json: Json = False,
) -> None:
    """Reserve budget for the best task that can start now."""
    amounts = options.named("--cost", cost, bare="usd") or None
    if amounts and task_id is None:
        raise InputError("--cost: name the task that it is the cost of")
    with options.engine_at(home) as engine:
        if task_id is None:
            decision = engine.decide(
                limit=limit, holder=holder, key=key, only=only or (), skip=skip or ()
            )
        else:
            decision = engine.request(task_id, cost=amounts, holder=holder, key=key)
        tasks = {task.id: task for task in engine.tasks()}
    if as_json:
        grants = [{**vars(g), "task": tasks[g.task_id].under(g.option)} for g in decision.grants]
        output.print_json({**vars(decision), "grants": grants})
        return
    for grant in decision.stops:
        output.say(f"{grant.id}: stop {grant.task_id}. {grant.detail}", "yellow")
    for grant in decision.grants:
        title = output.one_line(tasks[grant.task_id].title, 80)
        output.say(f"{grant.id}: {grant.task_id}, holding {show_all(grant.hold)}. {title}".rstrip())
    if not decision.grants:
        output.say("Nothing is granted.")
        show_losers(decision.rejected, {name: task.title for name, task in tasks.items()})


def report(
    grant_id: GrantId,
    cost: options.Cost = None,
    progress: Annotated[float | None, typer.Option(metavar="0-1", help="The share done.")] = None,
    home: Home = DEFAULT_HOME,
    as_json: Json = False,
) -> None:
    """Give a grant's running total and renew its lease. Exits 1 if the answer is stop."""
    amounts = options.named("--cost", cost, bare="usd")
    with options.engine_at(home) as engine:
        grant = engine.report(grant_id, cost=amounts, progress=progress)
    if as_json:
        output.print_json({**vars(grant), "stop": grant.stop})
    elif grant.stop:
        output.say(f"Stop ({grant.stop_reason}). {grant.detail or ''}".rstrip(), "yellow")
    else:
        output.say(f"Carry on: {show_all(grant.cost)} spent, of a hold of {show_all(grant.hold)}.")
    raise typer.Exit(grant.stop)


def settle(
    grant_id: GrantId,
    outcome: Annotated[
        str, typer.Option(metavar="WORD", help="completed, failed, paused or abandoned.")
    ] = "completed",
    cost: options.Cost = None,
    effect: Annotated[float | None, _EFFECT] = None,
    reason: Annotated[str | None, typer.Option(metavar="TEXT", help="Why it ended so.")] = None,
    retry_at: Annotated[
        str | None, typer.Option(metavar="TIME", help="When a used-up quota comes back.")
    ] = None,
    home: Home = DEFAULT_HOME,
    as_json: Json = False,
) -> None:
    """Close a grant with its total cost. Without a cost it is charged at its hold."""
    amounts = options.named("--cost", cost, bare="usd")
    with options.engine_at(home) as engine:
        grant = engine.settle(
            grant_id, outcome=outcome, cost=amounts, effect=effect, reason=reason, retry_at=retry_at
        )
    _show_closed(grant, as_json)


def measure(
    grant_id: GrantId,
    effect: Annotated[float, _EFFECT],
    home: Home = DEFAULT_HOME,
    as_json: Json = False,
) -> None:
    """Record what settled work turned out to be worth."""
    with options.engine_at(home) as engine:
        _show_closed(engine.measure(grant_id, effect=effect), as_json)


def _show_closed(grant: Grant, as_json: bool) -> None:
    if as_json:
        output.print_json(grant)
        return
    cost = cost_of(grant.cost, False) + (" (estimated)" if grant.estimated else "")
    effect = "" if grant.effect is None else f", and was worth {dollars(grant.effect)}"
    output.say(f"{grant.id}: {grant.task_id} {grant.outcome} for {cost}{effect}.")
