"""How a message reaches the operator. The target may hold a secret, so no error repeats it."""

import json
import os
import re
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from pathlib import Path
from time import monotonic

import httpx

from worthwhile.core.documents import document
from worthwhile.core.errors import InputError
from worthwhile.engine.notices.sending import Channel, DeliveryError, Message
from worthwhile.workers.commands import split
from worthwhile.workers.process import Process

# Well inside the minute after which another process may send the message again.
TIMEOUT = 15.0


def channel_of(target: str) -> Channel:
    target = target.strip()
    if not re.match(r"[\w+.-]*:/", target):
        command = split(target, "--notify")
        if not shutil.which(command[0]):
            raise InputError(
                "--notify: should be an address that starts with https://, or a command whose "
                "program can be found (what you gave is not shown)"
            )
        return Command(command)
    try:
        url = httpx.URL(target)
        if url.scheme in ("http", "https") and url.host and (url.port or 0) < 65536:
            return Webhook(url)
    except (httpx.InvalidURL, ValueError):
        pass
    raise InputError("--notify: should look like https://HOST/PATH (what you gave is not shown)")


@dataclass(frozen=True, repr=False)
class Webhook:
    url: httpx.URL

    def __call__(self, message: Message) -> None:
        # Chat services read `text`, and would take <!channel> in a task's title for markup.
        body = document(message) | {"text": escape(message.text, quote=False)}
        try:
            with httpx.stream("POST", self.url, json=body, timeout=TIMEOUT) as response:
                if not response.is_success:
                    raise DeliveryError(f"the webhook answered {response.status_code}")
        except (httpx.HTTPError, OSError, UnicodeError) as error:
            cause = type(error).__name__
            raise DeliveryError(f"the webhook cannot be reached ({cause})") from None


@dataclass(frozen=True, repr=False)
class Command:
    arguments: Sequence[str]

    def __call__(self, message: Message) -> None:
        """Nothing is filled into the arguments, so the message can never become code."""
        data = json.dumps(document(message) | {"text": message.text}, ensure_ascii=False)
        env, text = os.environ | {"WORTHWHILE_NOTIFICATION": data}, f"{message.text}\n".encode()
        give_up = monotonic() + TIMEOUT
        with Process(self.arguments, cwd=Path(), env=env, stdin=text, grace=1, locks=()) as process:
            while not process.done:
                if monotonic() > give_up:
                    raise DeliveryError(f"the command took over {TIMEOUT:g} seconds")
                process.read(0.2)
        if process.error:
            raise DeliveryError("the command cannot be started")
        if process.code:
            raise DeliveryError(f"the command ended with status {process.code}")
