"""Turns a plugin's `Tool` into one that the SDK serves."""

import inspect
import logging
from typing import Annotated, Any

from mcp.server.mcpserver import MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import CallToolResult, TextContent, ToolAnnotations
from pydantic import BaseModel, Field, create_model

from graveyard.api import GraveyardError, Host, Tool, did_you_mean, load
from graveyard_mcp.fitting import compact, fit, map_texts

_log = logging.getLogger(__name__)


class ToolServer(MCPServer[None]):
    """The SDK drops an unknown argument, so `output_dir: null` would write after all."""

    async def call_tool(self, name: str, arguments: dict[str, Any], context: Any = None) -> Any:
        schemas = {tool.name: tool.input_schema for tool in await self.list_tools()}
        known = {_folded(key): key for key in schemas.get(name, {}).get("properties", ())}
        # Some clients make up an argument for a tool that takes none.
        if known and (wrong := next((key for key in arguments if _folded(key) not in known), None)):
            hint = did_you_mean(wrong, known.values())
            raise ToolError(f"{name} has no argument '{wrong}'. {hint}")
        respelt = {known.get(_folded(key), key): value for key, value in arguments.items()}
        return await super().call_tool(name, respelt, context)


def _folded(name: str) -> str:
    return name.replace("_", "").lower()


def serve_tool(server: ToolServer, host: Host, tool: Tool) -> None:
    function = load(tool.run)
    signature = inspect.signature(function, eval_str=True)
    reply = signature.return_annotation
    if not (isinstance(reply, type) and issubclass(reply, BaseModel)):
        raise TypeError("its return annotation must be a pydantic model")

    def call(**arguments: Any) -> CallToolResult:
        try:
            fields = function(host, **arguments).model_dump(mode="json", by_alias=True)
            # A file name that is not UTF-8 holds lone surrogates, which cannot be sent.
            content = fit(map_texts(fields, lambda text: text.encode(errors="replace").decode()))
        except GraveyardError as error:
            raise ToolError(str(error)) from error
        except Exception as error:  # The SDK would tell the client nothing at all.
            _log.exception("%s crashed", tool.name)
            raise ToolError(host.mask(f"{type(error).__name__}: {error}")) from error
        text = TextContent(type="text", text=compact(content))
        return CallToolResult(content=[text], structured_content=content)

    # The SDK reads the input and output schemas off the signature.
    call.__signature__ = signature.replace(  # type: ignore[attr-defined]
        parameters=list(signature.parameters.values())[1:],
        return_annotation=Annotated[CallToolResult, _with_omissions(reply)],
    )
    server.add_tool(
        call,
        name=tool.name,
        title=tool.title,
        description=inspect.getdoc(function) or tool.summary,
        annotations=ToolAnnotations(
            title=tool.title,
            read_only_hint=tool.read_only,
            idempotent_hint=tool.idempotent,
            destructive_hint=tool.destructive,
            open_world_hint=False,
        ),
    )


def _with_omissions(reply: type[BaseModel]) -> type[BaseModel]:
    omitted = Field(default=(), description="What was cut to keep this reply short enough.")
    return create_model(
        reply.__name__, __base__=reply, __doc__=reply.__doc__, omitted=(tuple[str, ...], omitted)
    )
