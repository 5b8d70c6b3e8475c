import random
import time

from faults.aftermath import check_the_record, wait_for_workers_to_die
from support import LONG
from support.shell import eventually, scripted

KILLS = 200 if LONG else 4
TASKS_FOR_EACH = 12
OPTIONS = ("--slots", 3, "--grace", "0.2s")


def backlog(draw, count):
    for number in range(count):
        stubborn = [["ignore_term", 0], ["child", "attach"]] if number % 4 == 0 else []
        steps = [["usd", 0.3], ["sleep", draw.uniform(0, 0.2)], ["usd", draw.choice([0.6, 1.4])]]
        yield scripted(f"t{number}", ["alone", 0], *stubborn, *steps)


def test_runs_that_are_killed_at_random_moments(shell):
    draw, heads = random.Random(0), []
    tasks = list(backlog(draw, 1 + KILLS * TASKS_FOR_EACH))
    began = time.monotonic()
    shell.run(tasks[:1], *OPTIONS, budget="usd=100000/month")
    whole_run = time.monotonic() - began

    for kill in range(1, KILLS + 1):
        earlier = len(shell.notes("start"))
        runner = shell.launch(
            tasks[: 1 + kill * TASKS_FOR_EACH], "--wait", *OPTIONS, budget="usd=100000/month"
        )
        # Every fourth kill is aimed at start-up, importing and recovery, and the rest at work.
        if kill % 4:
            eventually(lambda earlier=earlier: len(shell.notes("start")) > earlier)
        time.sleep(draw.uniform(0, 1 if kill % 4 else whole_run))
        with shell.engine() as engine:
            heads.append(engine.status().head)
        runner.kill()
        assert "Traceback" not in runner.communicate()[1]
        # Otherwise the next runner starts while this one's workers may still be dying.
        if kill % 2:
            wait_for_workers_to_die(shell, earlier)

    shell.run(tasks, *OPTIONS, "--only", "id=t1", budget="usd=100000/month")
    wait_for_workers_to_die(shell)
    grants = check_the_record(shell)
    assert any(each.outcome == "expired" for each in grants), "no kill met a running worker"
    assert not shell.notes("overlap")
    with shell.engine() as engine:
        assert set(heads) <= {each["hash"] for each in engine.events()}
