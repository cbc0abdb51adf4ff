"""The tools that every installation has."""

from collections.abc import Callable

from tallyroom.engine.tools.calculator import calculate
from tallyroom.engine.tools.data import Finding
from tallyroom.engine.tools.description import Description
from tallyroom.engine.tools.statistics import STATISTICS
from tallyroom.engine.tools.tool import Tool, tool_of

PYTHON = Tool(
    "python",
    Description(
        "Writes and runs a short program in a sandbox, for a calculation that no other tool covers.",
        "Not for what one query or another tool can answer.",
    ),
)
PLAN = Tool(
    "plan",
    Description(
        "Answers in several steps, each of which may build on an earlier result.", "Not for a single question."
    ),
)

_FUNCTIONS: tuple[Callable[..., Finding], ...] = (*STATISTICS, calculate)
FUNCTIONS = {function.__name__: function for function in _FUNCTIONS}
BUILT_IN = {tool.name: tool for tool in (*map(tool_of, _FUNCTIONS), PYTHON, PLAN)}
