"""Serves the callable `module:name` over stdin and stdout. It uses only the standard library."""

import json
import os
import pkgutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any


def load(address: str) -> Callable[..., Any]:
    sys.path.insert(0, str(Path.cwd()))
    target: Callable[..., Any] = pkgutil.resolve_name(address)
    if not callable(target):
        raise TypeError("it is neither a function nor a class")
    return target


def serve(address: str) -> None:
    # The protocol keeps the real streams to itself, so that `print` and `input` cannot garble it.
    questions, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr

    def say(answer: object) -> None:
        print(json.dumps(answer, default=repr), file=answers, flush=True)

    questions.readline()
    try:
        target = load(address)
    except Exception as error:
        say(f"{type(error).__name__}: {error}")
        return
    say(None)
    for line in questions:
        begins_episode, observation = json.loads(line)
        if begins_episode:
            choose = target() if isinstance(target, type) else target
        say(choose(observation))


if __name__ == "__main__":
    serve(sys.argv[1])
