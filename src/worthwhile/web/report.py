"""An audit as one HTML file."""

from worthwhile.audit.report import Audit
from worthwhile.audit.scoring import PARTS, WEIGHTS
from worthwhile.web import charts
from worthwhile.web.pages import templates


def report_page(audit: Audit) -> str:
    return (
        templates()
        .get_template("report.html")
        .render(audit=audit, charts=charts.of_audit(audit), weights=WEIGHTS, parts=PARTS)
    )
