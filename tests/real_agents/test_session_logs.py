"""The audit of the sessions that a real Codex wrote, against the provider's own bill."""

import json
import os
import subprocess

import pytest

from worthwhile import audit_log

from support.nights import Night
from support.provider import scripted_provider

pytestmark = pytest.mark.skipif(
    "codex" not in os.environ.get("WORTHWHILE_TEST_AGENTS", "").split(),
    reason="run.sh installs Codex and runs this",
)


def test_sessions_that_were_resumed_forked_and_compacted_add_up_to_the_bill(shell):
    with scripted_provider() as provider:
        night = Night(shell, "codex", provider)

        def codex(*arguments):
            """Return the session's id, and the tokens that the provider billed for this run."""
            before = provider.billed_tokens
            command = ["codex", "exec", "--json", "-c", "approval_policy=never", *arguments]
            place = {"cwd": night.repo, "env": shell.env, "stdin": subprocess.DEVNULL}
            printed = subprocess.check_output(command, timeout=60, **place)
            return json.loads(printed.splitlines()[0])["thread_id"], provider.billed_tokens - before

        night.run([{"id": "basket", "attempts": 1}], "--repo", night.repo)
        basket = provider.billed_tokens
        session, first = codex("-m", "gpt-5-mini", "Look into #412")
        _, compacted = codex(
            "-c", "model_auto_compact_token_limit=9000", "-m", "gpt-5", "resume", session, "Go on"
        )
        _, forked = codex("-m", "gpt-5", "fork", session, "Now #413")
        assert provider.strays == []

    assert compacted > first
    backlog = shell.folder / "tasks.json"
    backlog.write_text(json.dumps([{"id": name} for name in ("basket", "412", "413")]))
    spend = audit_log(shell.folder / "home/.codex", backlog=backlog).spend
    assert (spend.tokens, spend.usd) == (provider.billed_tokens, pytest.approx(float(provider.usd)))
    assert {each.task_id: (each.tokens, *each.joined_by) for each in spend.by_task} == {
        "basket": (basket, "branch"),
        "412": (first + compacted, "prompt"),
        "413": (forked, "prompt"),
    }
