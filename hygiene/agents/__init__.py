"""What agents touch: the MCP server, hooks and set-up."""
