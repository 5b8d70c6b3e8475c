"""Reading model calls from the logs that agents, collectors and gateways write."""
