"""Webhook bodies, as their senders write them."""

from pathlib import Path

from support import NOON, json_lines

SAMPLES = Path(__file__).parents[1] / "alerts" / "samples"
REPOSITORY = {"full_name": "example-org/teapot", "default_branch": "main"}


def sample(name):
    return json_lines(SAMPLES / f"{name}.jsonl")


def entry(name="DiskFull", severity="critical", since=NOON, until=None, summary="full", **labels):
    return {
        "status": "resolved" if until else "firing",
        "labels": {"alertname": name, "severity": severity, **labels},
        "annotations": {"summary": summary},
        "startsAt": since.isoformat(),
        "endsAt": until.isoformat() if until else "0001-01-01T00:00:00Z",
        "generatorURL": "https://metrics.example/graph?g0.expr=disk",
    }


def group(*entries):
    return {"version": "4", "groupKey": "{}:{}", "status": "firing", "alerts": list(entries)}


def issue(action="opened", at=NOON, labels=(), **fields):
    told = {"number": 7, "title": "The lid rattles", "state": "open", "updated_at": at.isoformat()}
    told["html_url"] = "https://github.com/example-org/teapot/issues/7"
    told["labels"] = [{"name": each} for each in labels]
    return {"action": action, "issue": told | fields, "repository": REPOSITORY}
