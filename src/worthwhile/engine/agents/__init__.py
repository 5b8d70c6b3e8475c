"""What an agent may do from outside the process. MCP and HTTP both go through here."""
