"""The MCP server, and the tools with which a client's own model can carry out an audit."""

from collections.abc import Iterator

from graveyard.api import Command, Tool, hookimpl


@hookimpl
def graveyard_commands() -> Iterator[Command]:
    yield Command(
        name="mcp",
        summary="Serve the audit to an MCP client, over stdio.",
        run="graveyard_mcp.server:command",
    )


@hookimpl
def graveyard_tools() -> Iterator[Tool]:
    yield Tool(
        name="graveyard_discover",
        title="Find repositories",
        summary="List the repositories in a folder.",
        run="graveyard_mcp.reading:discover",
    )
    yield Tool(
        name="graveyard_extract_evidence",
        title="Extract evidence",
        summary="Everything deterministic about one repository.",
        run="graveyard_mcp.reading:extract_evidence",
    )
    yield Tool(
        name="graveyard_assess_completeness",
        title="Assess completeness",
        summary="The highest confidence that some findings allow.",
        run="graveyard_mcp.reading:assess_completeness",
    )
    yield Tool(
        name="graveyard_scan",
        title="Scan offline",
        summary="The offline verdicts of a folder.",
        run="graveyard_mcp.reading:scan",
    )
    yield Tool(
        name="graveyard_generate_report",
        title="Write the morning brief",
        summary="Check a client's verdicts, and save them as a run.",
        run="graveyard_mcp.reporting:generate_report",
        read_only=False,
        idempotent=False,
    )
