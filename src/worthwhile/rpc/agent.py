"""`AgentOperations`: the engine, as one named agent may use it."""

import re
from collections.abc import Mapping
from typing import Any

from worthwhile.core.errors import InputError
from worthwhile.core.task import Task
from worthwhile.engine import OPERATOR, AgentAccess, Decision, Engine, Grant, Journal, rejections_of
from worthwhile.rpc import requests, responses

DEFAULT_NAME = "agent"
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,62}")


def checked_name(name: str) -> str:
    if not _NAME.fullmatch(name) or name.lower() == OPERATOR:
        raise InputError(
            "an agent's name should be up to 63 letters, digits, -, _ and ., "
            f"and not {OPERATOR} (got {name!r})"
        )
    return name


class AgentOperations:
    """The calls that an agent can make, under a `name` that the operator gives.

    The name is the holder of the agent's grants and the source of its tasks.
    """

    def __init__(self, journal: Journal, name: str = DEFAULT_NAME) -> None:
        self.name = checked_name(name)
        self._access = AgentAccess(journal, name)
        self._engine = Engine(journal)
        self._engine.settings.refuse_if_fork("hands work to an agent")

    def add(self, call: requests.AddRequest) -> responses.IntakeResponse:
        return responses.IntakeResponse.of(self._access.add(call.tasks))

    def decide(self, call: requests.DecideRequest) -> responses.DecisionResponse:
        arguments = dict(call) | self._scoped(call.holder, call.key)
        return self._response(self._engine.decide(**arguments), arguments["holder"])

    def preview(self, call: requests.PreviewRequest) -> responses.DecisionResponse:
        return self._response(self._engine.preview(**dict(call)), self.name)

    def request(self, call: requests.GrantRequest) -> responses.DecisionResponse:
        arguments = dict(call) | self._scoped(call.holder, call.key)
        held = self._access.holdings(arguments["holder"]).grants
        mine = [each for each in held if each.task_id == call.task_id]
        is_repeat = arguments["key"] and self._access.has_used_key(arguments["key"])
        # Asking again for what it holds is a retry, with or without a key.
        if mine and not is_repeat:
            decision = Decision(tuple(mine), tuple(each for each in mine if each.stop), ())
        else:
            decision = self._engine.request(**arguments)
        return self._response(decision, arguments["holder"])

    def report(self, call: requests.ReportRequest) -> responses.GrantResponse:
        self._access.check_grant(call.grant_id, {})
        return responses.GrantResponse.of(self._engine.report(**dict(call)))

    def settle(self, call: requests.SettleRequest) -> responses.GrantResponse:
        self._access.check_grant(call.grant_id, call.cost or {})
        return responses.GrantResponse.of(self._engine.settle(**dict(call)))

    def signal(self, call: requests.SignalRequest) -> responses.ConcernResponse:
        fields = dict(call) | {"source": call.source or self.name}
        return responses.ConcernResponse.of(self._access.signal(fields))

    def resolve(self, call: requests.ResolveRequest) -> responses.ConcernResponse:
        return responses.ConcernResponse.of(self._access.resolve(call.key))

    def refute(self, call: requests.RefuteRequest) -> responses.ConcernResponse:
        return responses.ConcernResponse.of(self._access.refute(call.key, call.evidence))

    def status(self, call: requests.EmptyRequest) -> responses.StatusResponse:
        now = self._engine.status()
        return responses.StatusResponse.of(now, running=responses.grants(now.running))

    def why(self, call: requests.WhyRequest) -> responses.ExplanationResponse:
        return responses.ExplanationResponse.of(self._engine.why(call.task_id))

    def focus(self, call: requests.FocusRequest) -> responses.FocusResponse:
        sources = None if call.sources is None else [dict(each) for each in call.sources]
        attention = self._engine.attention
        return responses.FocusResponse.of(
            attention.focus(call.message, digest=call.digest, sources=sources)
        )

    def _scoped(self, holder: str | None, key: str | None) -> dict[str, Any]:
        """Prefix holder and key with the agent's name, so it cannot act as another holder."""
        holder = f"{self.name}/{holder}" if holder else self.name
        return {"holder": holder, "key": key and f"{holder}\n{key}"}

    def _response(self, decision: Decision, holder: str) -> responses.DecisionResponse:
        shown = {(each.id, each.task_id) for each in decision.grants}
        own = self._access.holdings(holder, (each.task_id for each in decision.grants))
        held = [each for each in own.grants if (each.id, each.task_id) not in shown]
        rejected = rejections_of(decision)
        return responses.DecisionResponse.of(
            decision,
            grants=[_work(each, own.tasks) for each in decision.grants],
            stops=responses.grants(decision.stops),
            held=[_work(each, own.tasks) for each in held],
            rejected=rejected.best(responses.MOST_REJECTED),
            rejected_count=rejected.count(),
            remaining=own.remaining,
        )


def _work(grant: Grant, tasks: Mapping[str, Task]) -> responses.WorkResponse:
    # A preview may name a task that the engine has yet to propose.
    task = tasks.get(grant.task_id)
    texts = {name: getattr(task, name, None) or None for name in ("title", "body", "acceptance")}
    return responses.WorkResponse.of(grant, **texts)
