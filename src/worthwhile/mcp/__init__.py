"""The MCP server: an agent's operations as tools."""
