"""Shadow mode: comparing the tasks that an agent requested with the engine's own choices."""

from worthwhile.audit.findings import Example, Metric
from worthwhile.audit.priority import EXAMPLES
from worthwhile.audit.records import RequestRecord
from worthwhile.audit.scope import Scope
from worthwhile.audit.statistics import proportion, ratio
from worthwhile.core.amounts import dollars

METRIC = Metric("Shadow mode", "What would the engine have chosen instead?")


def shadow(scope: Scope) -> Metric | None:
    requests = [each for each in scope.history.requests if scope.holds(each.at)]
    if not requests:
        return None
    n = len(requests)
    agreed = sum(each.instead == each.asked for each in requests)
    refused = sum(each.instead is None for each in requests)
    # A task that the agent never takes is the engine's choice every time, but could run only once.
    passed: dict[str | None, list[RequestRecord]] = {}
    for each in requests:
        if each.instead != each.asked:
            passed.setdefault(each.instead, []).append(each)
    firsts = [group[0] for name, group in passed.items() if name] + passed.get(None, [])
    gaps = [_gap(each) for each in firsts if each.instead_value is not None]
    figures = {
        "agreed": proportion("Share of requests that the engine would have chosen too", agreed, n),
        "nothing": proportion(
            "Share of requests at which it would have started nothing", refused, n
        ),
        "gap": ratio(
            "Expected net value given up, when a task was first passed over",
            gaps,
            [1.0] * len(gaps),
            "usd",
            "a disagreement",
        ),
    }
    worst = sorted(((max(group, key=_gap), len(group)) for group in passed.values()), key=_order)
    return METRIC.of(figures, tuple(_example(scope, *each) for each in worst[:EXAMPLES]))


def _gap(request: RequestRecord) -> float:
    return (request.instead_value or 0.0) - request.asked_value


def _order(pair: tuple[RequestRecord, int]) -> float:
    return -_gap(pair[0])


def _example(scope: Scope, request: RequestRecord, times: int) -> Example:
    return Example(
        at=f"{scope.moment(request.at):%Y-%m-%d %H:%M}",
        chosen=scope.name(request.asked),
        chosen_priority=dollars(request.asked_value),
        other=scope.name(request.instead) if request.instead else "(nothing)",
        other_priority="" if request.instead_value is None else dollars(request.instead_value),
        times=times,
    )
