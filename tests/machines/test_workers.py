"""Real workers on one database. Each has a state folder of its own, as if on another machine."""

import json
import signal
from datetime import UTC, datetime, timedelta
from decimal import Decimal

import pytest

from worthwhile import Engine

from support import payloads, task
from support.postgres import PASSWORD
from support.shell import AGENT, eventually, is_alive, outcomes, scripted

STRONG = {"slots": 1, "strong": 1}


class Fleet:
    def __init__(self, shell, server, database):
        self.shell, self.server, self.database = shell, server, database
        self.sql = server.sql
        self.engine = Engine.open(database, budget={"usd": 10})

    def start(self, machine, *options, command="worker"):
        self.shell.env["XDG_STATE_HOME"] = str(self.shell.folder / machine)
        return self.shell.start(command, "--json", *options, "--", *AGENT, machine)

    def await_workers(self, count):
        eventually(lambda: len(self.sql("SELECT name FROM heartbeats")) == count)

    def starts(self, count):
        eventually(lambda: len(self.shell.notes("start")) >= count)
        return self.shell.notes("start")

    def await_status(self, status, *names):
        eventually(lambda: all(self.engine.task(name).status == status for name in names))

    def release(self, name="go"):
        (self.shell.folder / name).touch()

    def stop(self, worker):
        worker.send_signal(signal.SIGTERM)
        return self.shell.summary(worker)


@pytest.fixture
def fleet(shell, server, database):
    fleet = Fleet(shell, server, database)
    with fleet.engine:
        yield fleet
        assert fleet.engine.verify().ok


def places(starts):
    return [(each["task"], each["argv"][0]) for each in starts]


def test_work_goes_to_the_right_class_reports_flow_back_and_a_stop_kills_it(fleet, shell):
    workers = [fleet.start("weak"), fleet.start("big", "--class", "Strong")]
    fleet.await_workers(2)
    fleet.engine.add(
        [
            scripted("plain", ["usd", 0.25], ["await", "go"], value=90),
            scripted("heavy", ["child", "detach"], ["usd", 0.5], ["await", "never"], needs=STRONG),
            task("gpu", 500, needs={"slots": 1, "gpu": 1}),
            task("unaffordable", 900, 11),
        ]
    )
    assert sorted(places(fleet.starts(2))) == [("heavy", "big"), ("plain", "weak")]
    eventually(lambda: sum(g.cost.get("usd", 0) for g in fleet.engine.grants()) == 0.75)
    queued = fleet.sql("SELECT args->>'grant_id', queue_name FROM procrastinate_jobs")
    assert sorted(queued) == [(grant.id, grant.holder) for grant in fleet.engine.grants()]

    fleet.engine.drop("heavy", "no longer wanted")
    fleet.release()
    eventually(lambda: not fleet.engine.status().running)
    assert not is_alive(shell.notes("child")[0]["pid"])
    eventually(lambda: not fleet.sql("SELECT id FROM procrastinate_jobs"))
    weak, big = map(fleet.stop, workers)
    assert (outcomes(weak), outcomes(big)) == ([("plain", "completed")], [("heavy", "paused")])
    assert fleet.engine.remaining() == {"usd": Decimal("9.25")}
    assert fleet.engine.task("gpu").status == "open"


def test_urgent_work_preempts_a_remote_process_and_starts_only_once_it_is_dead(fleet, shell):
    steps = [["ignore_term", 0], ["usd", 0.1], ["await", "never"]]
    fleet.engine.add(scripted("slow", ["once", steps], minutes=60))
    worker = fleet.start("only", "--grace", "0.3")
    eventually(lambda: any(grant.cost for grant in fleet.engine.grants()))
    soon = datetime.now(UTC) + timedelta(minutes=20)
    fleet.engine.add(task("urgent", 900, minutes=10, deadline=soon))
    slow, urgent, *_ = fleet.starts(2)
    assert (urgent["task"], is_alive(slow["pid"])) == ("urgent", False)
    assert fleet.engine.grants()[0].stop_reason == "preempted"
    fleet.await_status("completed", "slow")
    ran = [("slow", "paused"), ("urgent", "completed"), ("slow", "completed")]
    assert outcomes(fleet.stop(worker)) == ran


def test_a_killed_workers_child_dies_its_grant_expires_and_a_retry_needs_budget(fleet, shell):
    Engine.open(fleet.database, lease="3s", budget={"usd": 3}).close()
    first = fleet.start("first")
    fleet.engine.add(scripted("a", ["once", [["child", "detach"], ["await", "never"]]], usd=2))
    (child,) = eventually(lambda: shell.notes("child"))
    second = fleet.start("second")
    fleet.await_workers(2)
    first.kill()
    eventually(lambda: not is_alive(child["pid"]) and not is_alive(fleet.starts(1)[0]["pid"]))

    eventually(lambda: "over_budget" in json.dumps(payloads(fleet.engine, "resource_denied")))
    (expired,) = fleet.engine.grants()
    assert (expired.status, expired.cost, len(fleet.starts(1))) == ("expired", {"usd": 2}, 1)
    fleet.sql("UPDATE heartbeats SET at = at - interval '1 hour' WHERE name = %s", expired.holder)
    Engine.open(fleet.database, budget={"usd": 5}).close()
    fleet.await_status("completed", "a")
    assert places(fleet.starts(2)) == [("a", "first"), ("a", "second")]
    assert outcomes(fleet.stop(second)) == [("a", "completed")]
    assert fleet.sql("SELECT name FROM heartbeats") == []


def test_a_job_for_a_worker_that_has_vanished_costs_nothing_and_goes_to_another(fleet):
    gone, other = fleet.start("gone"), fleet.start("other", "--class", "strong")
    fleet.await_workers(2)
    gone.kill()
    gone.wait()
    fleet.engine.add(task("a"))
    (grant,) = eventually(fleet.engine.grants)
    fleet.sql("UPDATE heartbeats SET at = at - interval '20 s' WHERE name = %s", grant.holder)
    fleet.await_status("completed", "a")
    assert outcomes(fleet.stop(other)) == [("a", "completed")]
    assert (fleet.engine.grant(grant.id).status, fleet.engine.remaining()) == (
        "expired",
        {"usd": 9},
    )


def test_a_redelivered_job_never_runs_twice(fleet):
    worker = fleet.start("only", "--slots", 2)
    fleet.engine.add(scripted("a", ["await", "go"]))
    fleet.starts(1)
    ((queue, name, args),) = fleet.sql("SELECT queue_name, task_name, args FROM procrastinate_jobs")

    def deliver_again():
        insert = "INSERT INTO procrastinate_jobs (queue_name, task_name, args) VALUES (%s, %s, %s)"
        fleet.sql(insert, queue, name, json.dumps(args))
        eventually(lambda: not fleet.sql("SELECT id FROM procrastinate_jobs WHERE status = 'todo'"))

    fleet.sql("UPDATE procrastinate_jobs SET status = 'todo'")
    deliver_again()
    fleet.release()
    fleet.await_status("completed", "a")
    deliver_again()
    assert outcomes(fleet.stop(worker)) == [("a", "completed")]
    assert len(fleet.starts(1)) == len(payloads(fleet.engine, "task_started")) == 1


def test_a_grant_whose_job_cannot_be_queued_is_not_made(fleet):
    worker = fleet.start("only")
    fleet.await_workers(1)
    fleet.sql("ALTER TABLE procrastinate_jobs ADD CONSTRAINT full_up CHECK (false)")
    fleet.engine.add(task("a"))
    assert "full_up" in fleet.shell.finish(worker, 1).stderr
    assert (fleet.engine.grants(), fleet.engine.remaining()) == ((), {"usd": 10})


@pytest.mark.parametrize("command", [["worker"], ["run", "--wait"]], ids=lambda each: each[0])
def test_through_a_crash_of_the_database_work_keeps_to_its_hold_and_is_all_booked(
    fleet, shell, command
):
    fleet.engine.add(
        [
            scripted("finishes", ["await", "go"], ["usd", 0.5], ["note", "done"]),
            scripted("overruns", ["await", "go"], ["usd", 9], ["await", "never"]),
            scripted("lasts", ["await", "later"], ["usd", 0.25]),
            scripted("next", ["usd", 0], after=["finishes"]),
        ]
    )
    worker = fleet.start("only", "--slots", 3, *command[1:], command=command[0])
    pids = {each["task"]: each["pid"] for each in fleet.starts(3)}
    fleet.server.crash()
    fleet.release()
    eventually(lambda: shell.notes("done") and not is_alive(pids["overruns"]))
    assert is_alive(pids["lasts"])
    assert len(fleet.starts(3)) == 3

    fleet.server.start()
    eventually(lambda: fleet.engine.task("overruns").spent)
    fleet.release("later")
    fleet.await_status("completed", "finishes", "lasts")
    costs = {grant.task_id: grant.cost["usd"] for grant in fleet.engine.grants()[:3]}
    assert costs == {"finishes": 0.5, "overruns": 9, "lasts": 0.25}
    fleet.engine.drop("overruns", "too dear")
    Engine.open(fleet.database, budget={"usd": 20}).close()
    fleet.await_status("completed", "next")
    worker.send_signal(signal.SIGTERM)
    said = shell.finish(worker, 0 if command == ["worker"] else 130).stderr
    assert "the database is back" in said
    assert PASSWORD not in said


def test_a_worker_that_is_cut_off_stops_its_work_before_the_lease_ends(fleet):
    Engine.open(fleet.database, lease="3s").close()
    fleet.engine.add(scripted("a", ["once", [["await", "never"]]]))
    worker = fleet.start("only")
    (start,) = fleet.starts(1)
    fleet.server.crash()
    eventually(lambda: not is_alive(start["pid"]))
    fleet.server.start()
    fleet.await_status("completed", "a")
    assert outcomes(fleet.stop(worker)) == [("a", "paused"), ("a", "completed")]


def test_a_restarted_worker_recovers_its_grant_at_once_and_gets_no_new_envelope(fleet):
    fleet.engine.add(scripted("a", ["once", [["await", "never"]]], ["usd", 1], usd=2))
    worker = fleet.start("only")
    fleet.starts(1)
    worker.kill()
    worker = fleet.start("only")
    fleet.await_status("completed", "a")
    fleet.stop(worker)
    assert [grant.status for grant in fleet.engine.grants()] == ["expired", "settled"]
    assert fleet.engine.remaining() == {"usd": 7}


def test_a_run_leaves_another_machines_work_alone_and_logs_hide_the_password(fleet, shell):
    fleet.engine.add(scripted("a", ["print", fleet.database], ["await", "go"]))
    worker = fleet.start("first")
    fleet.starts(1)
    summary = shell.summary(fleet.start("second", command="run"))
    assert (summary["resumed"], summary["recovered"]) == (True, [])
    fleet.release()
    fleet.await_status("completed", "a")
    fleet.stop(worker)
    (log,) = shell.folder.rglob("*.log")
    assert "postgresql://agent:[password]@/" in log.read_text()


def test_a_worker_needs_a_database(shell):
    assert "run --wait" in shell("worker", code=2).stderr
    assert list(shell.folder.iterdir()) == []


def test_an_agent_that_quotes_the_address_does_not_put_its_password_on_record(fleet):
    error = f"cannot reach {fleet.database}"
    said = {"outcome": "abandoned", "reason": error, "follow_ups": [{"title": error, "value": 0}]}
    script = fleet.shell.folder / "report.json"
    script.write_text(json.dumps({"worthwhile": said}) + "\n")
    fleet.engine.add(task("a"))
    fleet.shell("run", "--only", "id=a", "--", "cat", script)
    assert "agent:[password]@" in fleet.engine.grants()[0].detail
    assert "agent:[password]@" in fleet.engine.task("g1.1").title
    assert PASSWORD not in json.dumps(list(fleet.engine.events()))
