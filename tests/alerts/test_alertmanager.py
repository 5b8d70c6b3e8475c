"""A real Alertmanager fires and resolves into `serve`, while a runner waits."""

import json
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from datetime import UTC, datetime

import httpx

from support import task
from support.required import missing
from support.shell import eventually

# It notes its task, and then waits until the test lets it go.
WORKER = """
import json, pathlib, sys, time
told = json.load(sys.stdin)
with open("started.jsonl", "a") as file:
    print(json.dumps(told), file=file)
while not pathlib.Path("go").exists():
    time.sleep(0.02)
print(json.dumps({"worthwhile": {"cost": {"usd": 1}}}))
"""


@contextmanager
def alertmanager(folder, url, token):
    program = shutil.which("prometheus-alertmanager") or shutil.which("alertmanager")
    if program is None:
        missing("Alertmanager is not installed")
    hook = {"url": url, "http_config": {"authorization": {"credentials": token}}}
    route = {"receiver": "agent", "group_by": ["..."], "group_wait": "0s", "group_interval": "1s"}
    receivers = [{"name": "agent", "webhook_configs": [hook]}]
    (folder / "am.yml").write_text(json.dumps({"route": route, "receivers": receivers}))
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    flags = ["--config.file=am.yml", "--storage.path=am", "--cluster.listen-address="]
    command = [program, *flags, f"--web.listen-address={address}"]
    with (
        subprocess.Popen(command, cwd=folder, env={}, stderr=subprocess.DEVNULL) as process,
        httpx.Client(base_url=f"http://{address}", trust_env=False) as client,
    ):

        def is_ready():
            with suppress(httpx.TransportError):
                return client.get("/-/ready").is_success

        def post(name, **more):
            alert = {"labels": {"alertname": name, "severity": "critical"}, **more}
            client.post("/api/v2/alerts", json=[alert]).raise_for_status()

        try:
            eventually(is_ready)
            yield post
        finally:
            process.kill()


def test_the_emergency_starts_in_the_next_cycle_and_the_one_that_cleared_costs_nothing(shell):
    shell("init", "--budget", "usd=10/day", "--keep", "9", "--slots", "1")
    token = shell("token", "create", "alerts").stdout.strip()
    server = shell.start("serve", "--port", "0")
    url = server.stdout.readline().split(" at ")[1].split(". ")[0]
    backlog = shell.write([task("ordinary", 5000, usd=2)])
    shell.start("run", backlog, "--wait", "--", sys.executable, "-c", WORKER)
    started = shell.folder / "started.jsonl"

    with (
        shell.engine() as engine,
        alertmanager(shell.folder, f"{url}/api/v1/signal", token) as post,
    ):

        def status_of(name):
            return next((each.status for each in engine.concerns() if name in each.text), None)

        eventually(lambda: any(each["type"] == "resource_denied" for each in engine.events()))
        post("DatabaseDown", annotations={"summary": "No writes"}, generatorURL="http://m.example/")
        eventually(lambda: started.exists() and started.read_text().endswith("\n"))
        # With the only slot taken, this one has to wait, and clears meanwhile.
        post("Blip")
        eventually(lambda: status_of("Blip") == "open")
        post("Blip", endsAt=datetime.now(UTC).isoformat())
        eventually(lambda: status_of("Blip") == "resolved")
        (shell.folder / "go").touch()
        eventually(lambda: status_of("DatabaseDown") == "resolved")

        (grant,) = engine.grants()
        assert (engine.decide().grants, engine.remaining()["usd"]) == ((), 9)
        events = list(engine.events())
    seen = next(each["position"] for each in events if each["type"] == "signal_seen")
    cycle = next(e for e in events if e["type"] == "candidate_ranked" and e["position"] > seen)
    assert [each["grant_id"] for each in cycle["payload"]["granted"]] == [grant.id]
    told = json.loads(started.read_text())
    assert (told["title"], "http://m.example/" in told["body"]) == (
        "Look into: DatabaseDown: No writes",
        True,
    )
