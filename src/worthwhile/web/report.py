"""Renders an audit, or a comparison of policies, as one HTML file."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import accumulate
from typing import Any

from worthwhile.audit.records import History
from worthwhile.audit.report import Audit
from worthwhile.audit.scoring import PARTS, WEIGHTS
from worthwhile.audit.summary import UNJOINED, money
from worthwhile.web import charts
from worthwhile.web.pages import templates


@dataclass(frozen=True)
class ComparedPolicy:
    """One of several policies that were given the same work and the same budget."""

    name: str
    history: History
    audit: Audit

    @property
    def completed(self) -> int:
        return sum(each.outcome == "completed" for each in self.history.allocations)

    @property
    def earnings(self) -> list[tuple[datetime, float]]:
        """Measured effect less cost, as a running total."""
        runs = sorted(
            (each.finished_at, (each.effect or 0) - each.spent.get("usd", 0))
            for each in self.history.allocations
            if each.finished_at
        )
        times = (datetime.fromtimestamp(at, self.history.zone) for at, _ in runs)
        return list(zip(times, accumulate(net for _, net in runs), strict=True))

    @property
    def earned(self) -> float:
        return round(self.earnings[-1][1], 2) if self.earnings else 0.0


def findings(audit: Audit) -> dict[str, Any]:
    """Return the template variables of audit_body.html."""
    constants = {"weights": WEIGHTS, "parts": PARTS, "money": money, "reasons": UNJOINED}
    return {"audit": audit, "charts": charts.of_audit(audit), **constants}


def report_page(audit: Audit) -> str:
    return templates().get_template("report.html").render(findings(audit))


def comparison_page(policies: Sequence[ComparedPolicy], about: str) -> str:
    """Return a page with the policies side by side, and then the whole audit of the first."""
    earnings = charts.running_totals({each.name: each.earnings for each in policies})
    funding = {each.name: charts.funding(each.audit.series.bands) for each in policies}
    context = {"policies": policies, "about": about, "earnings": earnings, "funding": funding}
    template = templates().get_template("comparison.html")
    return template.render(findings(policies[0].audit) | context)
