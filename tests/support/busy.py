"""Some days in the life of an agent, ending with work under way: something for every page."""

from random import Random

WORK = {
    "repair": ["Fix timeouts in", "Stop the crash in", "Mend the tests of"],
    "exploitation": ["Add search to", "Add CSV export to", "Speed up"],
    "maintenance": ["Document", "Remove dead code from"],
    "measurement": ["Profile"],
    "exploration": ["Try a cache for"],
}
PARTS = ["billing", "checkout", "the importer", "reports", "sign-up", "the admin", "invoices"]
WORRIES = {
    "backups": ("Last night's backup is half its usual size", "Test a restore", 120),
    "disk": ("The log volume is 80% full", "Rotate the logs", 6),
    "favicon": ("The favicon is blurry", "Redraw the favicon", 0.5),
}


def live_through(engine, clock, days):
    """Three tasks arrive every four hours, which is more than the budget pays for."""
    random = Random(3)
    for step in range(6 * days):
        for number in range(3):
            engine.add(_task(random, 100 + 3 * step + number))
        if (left := 6 * days - step) in (2, 5, 8):
            _worry(engine, clock, list(WORRIES)[left // 3])
        grants = engine.decide().grants
        if left == 1:
            clock.advance(minutes=12)
            for grant in grants[:1]:
                engine.report(grant.id, cost={"usd": 0.55}, progress=0.4)
            return
        clock.advance(minutes=20)
        for grant in grants:
            task = engine.task(grant.task_id)
            usd = round(min(float(task.cost["usd"]), grant.hold["usd"]), 2)
            effect = round(task.estimated_value * random.uniform(0.7, 1.3), 2)
            engine.settle(grant.id, cost={"usd": usd}, effect=effect)
        clock.advance(minutes=220)


def _task(random, number):
    kind = random.choices(list(WORK), [3, 4, 2, 1, 1])[0]
    return {
        "id": f"web-{number}",
        "title": f"{random.choice(WORK[kind])} {random.choice(PARTS)}",
        "kind": kind,
        "source": random.choice(["tracker", "tracker", "operator"]),
        "value": round(random.lognormvariate(2.8, 0.8)),
        "cost": {"usd": round(random.uniform(0.8, 2.6), 1)},
        "minutes": 20,
    }


def _worry(engine, clock, key):
    text, title, value = WORRIES[key]
    action = {"id": f"see-to-{key}", "title": title, "cost": {"usd": 2}}
    for source in ("monitor", "cron"):
        engine.signal(key, source=source, text=text, value=value, action=action)
