from support import fund


def attempt(engine, key, number, outcome="failed", headway=None, **fields):
    usual = {"title": f"Attempt {number} at {key}", "value": 100, "type": "bug", "attempts": 1}
    grant = fund(engine, f"{key}-{number}", concern=key, **usual | fields)
    engine.settle(grant.id, outcome=outcome, cost=grant.hold, headway=headway)


def get_stuck(engine, key="flaky", **fields):
    """Four attempts by four approaches, none of which helps."""
    for number in range(4):
        attempt(engine, key, number, **fields)
