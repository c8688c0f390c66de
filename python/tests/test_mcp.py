import asyncio
import os
import sys

from mcp import Client, StdioServerParameters


async def converse(game):
    server = StdioServerParameters(
        command=sys.executable, args=["-m", "lorraine.mcp"], env=dict(os.environ)
    )
    async with Client(server) as client:
        refusal = await client.call_tool("play", {"steps": "wait 1s"})
        assert refusal.is_error and "call `open`" in refusal.content[0].text
        await client.call_tool("open", {"args": [str(game)]})
        played = await client.call_tool("play", {"steps": 'click gadget "Hint"\nwait 3s'})
        assert "Try column" in played.content[0].text
        assert (await client.call_tool("screenshot", {})).content[0].mime_type == "image/png"
        assert '"label": "Undo"' in (await client.call_tool("windows", {})).content[0].text
        slip = await client.call_tool("play", {"steps": "clik 1 2"})
        assert slip.is_error and "did you mean `click`" in slip.content[0].text


def test_an_assistant_plays_fourfold(programs):
    asyncio.run(converse(programs / "fourfold/Fourfold"))
