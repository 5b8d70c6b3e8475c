"""The command line: a thin face on the engine."""

import sys

from worthwhile.cli import output
from worthwhile.cli.app import app
from worthwhile.core.errors import LedgerError, WorthwhileError


def main() -> None:
    output.keep_stdout_clean()
    try:
        app(prog_name="worthwhile")
    except (WorthwhileError, OSError) as error:
        output.complain(str(error))
        sys.exit(1 if isinstance(error, LedgerError) else 2)
