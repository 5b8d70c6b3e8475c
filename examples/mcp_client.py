"""An agent's whole cycle over MCP, with the SDK's own client.

python examples/mcp_client.py
"""

import asyncio
import sys
from typing import Any
from uuid import uuid4

from mcp import Client, StdioServerParameters

# The operator's part: whoever starts the server sets the budget.
SERVER = StdioServerParameters(
    command=sys.executable,
    args=["-m", "worthwhile", "mcp", "--home", "agent", "--budget", "usd=2/day"],
)
TASKS = [
    {"id": "fix-login", "title": "Fix the login loop", "value": 40, "cost": {"usd": 1.5}},
    {"id": "animate-logo", "title": "Animate the logo", "value": 3, "cost": {"usd": 1}},
]


async def call(client: Client, tool: str, **arguments: Any) -> Any:
    result = await client.call_tool(tool, arguments)
    if result.is_error:
        raise RuntimeError(result.content[0].text)
    return result.structured_content


async def work(client: Client, grant: dict[str, Any]) -> None:
    outcome = "completed"
    for spent in (0.4, 0.9, 1.32):  # Stands in for the running total of three model calls.
        if (await call(client, "report", grant_id=grant["id"], cost={"usd": spent}))["stop"]:
            outcome = "paused"
            break
    await call(client, "settle", grant_id=grant["id"], outcome=outcome, cost={"usd": spent})
    print(f"{grant['title']}: {outcome} for ${spent:.2f}")


async def main() -> None:
    async with Client(SERVER) as client:
        await call(client, "add", tasks=TASKS)
        while True:
            # If the answer is lost, the same key brings the same grant, and reserves no more.
            decision = await call(client, "decide", limit=1, key=str(uuid4()))
            # `held` is what an earlier process was granted and never settled.
            grants = decision["held"] + decision["grants"]
            if not grants:
                break
            for grant in grants:
                await work(client, grant)
        for each in decision["rejected"]:
            print(f"{each['task_id']}: {each['detail']}")


if __name__ == "__main__":
    asyncio.run(main())
