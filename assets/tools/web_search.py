"""An example tool. To make your own from it, copy it to your tools folder and rename the function."""

from tallyroom.engine.tools.kit import Passage, Setting, ToolError, Web


def web_search(query: str, web: Web, address: Setting) -> list[Passage]:
    """Searches the web through a SearXNG server, and answers from the results.

    Not for what the tables or the documents hold.

    Keywords: search the web, search online, web search, on the web, on the internet, 上网查, 上网搜, 网上搜, 联网搜
    query: The words to search for
    address: Address of your SearXNG server
    """
    response = web.get(f"{address.rstrip('/').removesuffix('/search')}/search", {"q": query, "format": "json"})
    if response.status == 403:
        raise ToolError("The server refuses JSON results. Add json under search.formats in its settings.yml.")
    if response.status != 200:
        raise ToolError(f"The search server answered with status {response.status}.")
    return [
        Passage(result["url"], result["content"], result.get("title", ""))
        for result in response.json().get("results", [])[:10]
        if result.get("url") and result.get("content")
    ]
