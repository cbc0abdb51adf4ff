"""An example tool. To make your own from it, copy it to your tools folder and rename the function."""

from urllib.parse import quote

from tallyroom.engine.tools.kit import Setting, ToolError, Web


def lookup(term: str, web: Web, address: Setting, header: Setting = Setting("")) -> object:  # noqa: B008
    """Looks up one name or code in an HTTP API that answers with JSON.

    Not for what the tables or the documents hold.

    Keywords: in the API, from the API, 接口查询, 在接口中
    term: The name or code to look up
    address: Address, with {term} where the name or code goes
    header: Header to send, if any, such as X-Api-Key: 1234
    """
    if "{term}" not in address:
        raise ToolError("The address needs {term} in it, as in https://example.org/products/{term}.")
    name, _, value = header.partition(":")
    headers = {name.strip(): value.strip()} if value else {}
    response = web.get(address.replace("{term}", quote(term, safe="")), headers=headers)
    if response.status == 404:
        return []
    if response.status != 200:
        raise ToolError(f"The API answered with status {response.status}.")
    return response.json()
