"""`worthwhile mcp`, driven over standard input and output by the SDK's own client."""

import asyncio
import json
import signal
import subprocess
import sys
from decimal import Decimal

import pytest
from jsonschema import Draft202012Validator
from mcp import Client, MCPError, StdioServerParameters

from worthwhile import Engine
from worthwhile.rpc.operations import OPERATIONS, OPERATORS_ONLY
from worthwhile.rpc.schemas import schema_of

from support import head, task

TOOLS = "add decide preview request report settle signal resolve refute status why focus"


class Session:
    def __init__(self, client):
        self.client = client

    async def __call__(self, tool, /, **arguments):
        # The client checks each answer against the tool's output schema.
        result = await self.client.call_tool(tool, arguments)
        assert not result.is_error, result.content
        assert json.loads(result.content[0].text) == result.structured_content
        return result.structured_content

    async def refusal(self, tool, /, **arguments):
        result = await self.client.call_tool(tool, arguments)
        assert result.is_error, result.content
        return result.content[0].text


def converse(shell, talk, *options, **client_options):
    arguments = ["-m", "worthwhile", "mcp", *options]
    server = StdioServerParameters(
        command=sys.executable, args=arguments, env=shell.env, cwd=shell.folder
    )

    async def run():
        async with Client(server, **client_options) as client:
            return await talk(Session(client))

    return asyncio.run(run())


def test_a_whole_cycle_through_every_tool(shell):
    async def talk(call):
        assert [each.name for each in (await call.client.list_tools()).tools] == TOOLS.split()
        tasks = [task("a", 40, 1.5, title="Réparer 登录"), task("b", 30, 20), task("c", 2, 0.1)]
        assert (await call("add", tasks=tasks))["added"] == 3
        assert (await call("preview"))["remaining"] == {"usd": 4, "tokens": None}
        decision = await call("decide", limit=1)
        (grant,) = decision["grants"]
        assert (grant["title"], grant["hold"]) == ("Réparer 登录", {"usd": 1.5})
        assert {each["task_id"]: each["reason"] for each in decision["rejected"]}["b"] == (
            "over_budget"
        )
        assert not (await call("report", grant_id=grant["id"], cost={"usd": 0.6}))["stop"]
        await call("settle", grant_id=grant["id"], cost={"usd": 1.32}, effect=35)

        (own,) = (await call("request", task_id="c"))["grants"]
        assert (await call("report", grant_id=own["id"], cost={"usd": 3}))["stop"]
        await call("settle", grant_id=own["id"], outcome="paused", cost={"usd": 3})
        assert (await call("signal", key="disk", text="Nearly full"))["status"] == "watching"
        assert (await call("refute", key="disk", evidence=grant["id"]))["status"] == "discarded"
        await call("signal", key="fan")
        assert (await call("resolve", key="fan"))["status"] == "resolved"
        assert "over_budget" in (await call("why", task_id="b"))["text"]
        sources = [{"name": "billing", "description": "invoices"}, {"name": "weather"}]
        focus = await call("focus", message="Any unpaid invoices?", sources=sources)
        assert focus["sources"][0]["name"] == "billing"
        return await call("status")

    budget = ["--budget", "usd=4", "--budget", "tokens=unlimited"]
    assert converse(shell, talk, *budget, "--name", "scout")["remaining"]["usd"] == -0.32
    with Engine.open(shell.home) as engine:
        assert engine.remaining()["usd"] == Decimal("-0.32")
        assert {grant.holder for grant in engine.grants()} == {"scout"}
        assert engine.verify().ok


def test_retries_strand_no_hold_across_a_restart_and_an_older_protocol(shell):
    async def first(call):
        await call("add", tasks=[task(name) for name in "abc"])
        both = await asyncio.gather(*(call("decide", limit=1, key="k") for _ in range(2)))
        assert both[0]["grants"] == both[1]["grants"]
        return both[0]["grants"]

    async def second(call):
        return await call("decide", limit=1, key="k"), await call("decide", limit=0)

    grants = converse(shell, first, "--budget", "usd=4")
    again, keyless = converse(shell, second, "--budget", "usd=4", mode="legacy")
    assert again["grants"] == keyless["held"] == grants
    assert again["remaining"] == {"usd": 3}


def test_the_operators_powers_and_bad_input_are_refused_and_write_nothing(shell):
    async def talk(call):
        for fields in ({"pinned": True}, {"command": ["true"]}, {"source": "operator"}):
            (name,) = fields
            assert name in await call.refusal("add", tasks=[task("x", **fields)])
        assert "pass as" in await call.refusal("signal", key="k", source="Operator")
        assert "budget: unknown field" in await call.refusal("decide", budget={"usd": 99})
        assert "did you mean cost" in await call.refusal("settle", grant_id="g1", costs={})
        assert "no grant" in await call.refusal("report", grant_id="g9")
        assert "at most 1000" in await call.refusal("add", tasks=[{"id": "x"}] * 1001)
        for name in OPERATORS_ONLY:
            with pytest.raises(MCPError, match="there is no tool"):
                await call.client.call_tool(name, {})
        assert head(engine) == before
        assert (await call("request", task_id="a"))["rejected"][0]["reason"] == "paused"

    with Engine.open(shell.home, budget={"usd": 4}) as engine:
        engine.add(task("a"))
        engine.pause()
        before = head(engine)
        converse(shell, talk)


def test_it_prints_only_the_protocol_survives_nonsense_and_ends_on_ctrl_c(shell):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-m", "worthwhile", "mcp"]
    with subprocess.Popen(command, cwd=shell.folder, env=shell.env, text=True, **pipes) as server:
        print('nonsense\n{"jsonrpc":"2.0","id":1,"method":"ping"}', file=server.stdin, flush=True)
        while (answer := json.loads(server.stdout.readline())).get("id") != 1:
            assert "error" in answer
        server.send_signal(signal.SIGINT)
        server.wait(60)
        said = server.stderr.read()
    assert "no budget is set" in said
    assert "Traceback" not in said


@pytest.mark.parametrize("operation", OPERATIONS.values(), ids=OPERATIONS)
def test_a_schema_is_valid_and_stands_alone(operation):
    for model in (operation.takes, operation.returns):
        schema = schema_of(model)
        Draft202012Validator.check_schema(schema)
        assert schema["properties"].keys() == model.model_fields.keys()
        assert "$ref" not in json.dumps(schema)
