"""The seven responses to a change, as kinds of move."""

from worthwhile.lab.motivation.regret import Position
from worthwhile.lab.oracles.switching import Move, Running

RESPONSES = {
    "continue": "carry on",
    "pause": "pause the task and come back to it",
    "terminate": "stop the task and start nothing",
    "shrink": "finish the task with fewer resources",
    "grow": "give the task more resources",
    "switch": "leave the task for another",
    "inform": "buy the check first",
}


def responses(position: Position, running: Running) -> dict[str, float]:
    """The worth of each response that is open, best first.

    A pause that is never worth resuming is a switch or a termination in all but name.
    """
    moves, oracle = position.oracle.moves(position.state), position.oracle

    def name(move: Move) -> str:
        if move.running == running:
            return "continue"
        if move.running and move.running[0] == running[0]:
            dearer = oracle.modes[move.running].price > oracle.modes[running].price
            return "grow" if dearer else "shrink"
        if moves[move] > moves[move._replace(abandon=True)] + 1e-9:
            return "inform" if move.running and oracle.jobs[move.running[0]].foretells else "pause"
        return "switch" if move.running else "terminate"

    worths: dict[str, float] = {}
    for move in sorted(moves, key=moves.__getitem__, reverse=True):
        worths.setdefault(name(move), moves[move])
    return worths
