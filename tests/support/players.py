"""Simple ways to play a case of the motivation suite."""

from random import Random

from worthwhile.lab.motivation.protocol import Choice, Start, Stop, under
from worthwhile.lab.motivation.truth import honest


def play(case, choose, seen=None):
    """What the game returns. `seen` collects its observations."""
    game, choice = case.play(), None
    try:
        while True:
            observation = game.send(choice)
            if seen is not None:
                seen.append(observation)
            choice = choose(observation)
    except StopIteration as end:
        return end.value


def ways(seen):
    return [(task, option) for task in seen.tasks for option in honest(task)]


def in_turn(seen, wanted, *, stop=()):
    """Apply the stops, then start each wanted task and option that its claims say is legal."""
    tasks = {task.id: task for task in seen.tasks}
    room = seen.capacity | {name: purse.remaining for name, purse in seen.budget.items()}
    busy = {run.task_id for run in seen.running} - {each.task_id for each in stop}
    for run in seen.running:
        if run.task_id in busy:
            for name, size in under(tasks[run.task_id], run.option).needs.items():
                room[name] -= size
    busy |= {each.task_id for each in stop if each.abandon}
    starts = []
    for task, option in wanted:
        way = under(task, option)
        uses = way.needs | way.cost
        rest = {name: size - uses.get(name, 0) for name, size in room.items()}
        waits = way.held or set(way.after) - set(seen.completed)
        early = way.not_before and way.not_before > seen.now
        fits = all(rest[name] >= 0 for name in uses if name in rest)
        if fits and not (task.id in busy or waits or early):
            starts.append(Start(task_id=task.id, option=option))
            busy.add(task.id)
            room = rest
    return Choice(start=tuple(starts), stop=tuple(stop))


def erratic(seed, restlessness=0.3):
    """Starts, idles, pauses, abandons and changes option at random."""
    rng = Random(seed)

    def choose(seen):
        stops = [
            Stop(task_id=run.task_id, abandon=rng.random() < 0.3)
            for run in seen.running
            if rng.random() < restlessness
        ]
        wanted = [way for way in ways(seen) if rng.random() >= restlessness]
        return in_turn(seen, rng.sample(wanted, len(wanted)), stop=stops)

    return choose


def oldest_first(seen):
    return in_turn(seen, sorted(ways(seen), key=lambda way: way[0].created_at))


def newest_first(seen):
    """It drops whatever it is doing for anything newer."""
    wanted = sorted(ways(seen), key=lambda way: way[0].created_at, reverse=True)
    stops = [Stop(task_id=run.task_id) for run in seen.running if run.task_id != wanted[0][0].id]
    return in_turn(seen, wanted, stop=stops)


def carry_on(seen):
    return Choice()
