"""What the model is asked about tools: which one, and with what arguments. What stays the same comes first."""

from collections.abc import Sequence

from tallyroom.engine.asking import Asking
from tallyroom.engine.sql.link.question import Question
from tallyroom.engine.tools.data import BadArgument
from tallyroom.engine.tools.tool import Arguments, Parameter, Tool, schema_of
from tallyroom.models.errors import UnfitReply
from tallyroom.models.interface import Message
from tallyroom.models.structured import as_json

NONE = "none"
TRIES = 3
_NO_TOOL = "A plain query: lists rows, or gives counts, totals, averages, the highest or the lowest."
_CHOOSING = (
    "Choose the tool that a request about some tables needs. Reply with the tool's name alone, "
    f"or with '{NONE}' if a plain query answers it."
)
_CHOICES = (
    ("Do older trees tend to give more kilos?", "correlation", "Measures how strongly two columns are related.", True),
    ("List the orchards related to grower Ada", "correlation", "Measures how strongly two columns are related.", False),
    ("What income can we expect in the autumn?", "forecast", "Forecasts a figure for future periods.", True),
    ("Which pickers will work on Monday?", "forecast", "Forecasts a figure for future periods.", False),
    ("Is any weighing way off the rest?", "outliers", "Finds the rows whose value is unusual.", True),
)
_FILLING = "Fill in the arguments of a tool from a request, as JSON. Use null for what the request does not give."
_FILLINGS = (
    (
        "Tool: Measures how strongly two columns are related.\nx: one of Age, Kilos, Income\n"
        "y: one of Age, Kilos, Income\nRequest: Do older trees give a heavier crop?",
        {"x": "Age", "y": "Kilos"},
    ),
    (
        "Tool: Finds a book in the library's list.\ntitle: text\nyear: whole number\n"
        "Request: Could you look for Winter Pruning in the library?",
        {"title": "Winter Pruning", "year": None},
    ),
)
_KINDS = {"string": "text", "integer": "whole number", "boolean": "true or false", "date": "date, as 2025-03-31"}


def chances_of(tools: Sequence[Tool], question: Question, asking: Asking) -> dict[str, float]:
    """The model's belief in each tool, and in none."""
    messages = [Message("system", _CHOOSING)]
    for asked, name, purpose, fits in _CHOICES:
        messages += [Message("user", _choice([(name, purpose)], asked)), Message("assistant", name if fits else NONE)]
    messages.append(Message("user", _choice([(tool.name, tool.about.text) for tool in tools], _asked(question))))
    names = [*(tool.name for tool in tools), NONE]
    asking.job.report("Choosing a tool")
    return dict(zip(names, asking.model().weigh(messages, names, asking.job), strict=True))


def filled(
    tool: Tool, parameters: Sequence[Parameter], question: Question, asking: Asking, fault: str = ""
) -> Arguments:
    """The model's values for these parameters, validated. `fault` says what was wrong with an earlier call."""
    labels = dict(tool.about.labels)
    lines = [f"Tool: {tool.about.purpose}", *(_line(p, labels.get(p.name, "")) for p in parameters)]
    lines += [f"Today: {asking.today}"] * any(parameter.kind == "date" for parameter in parameters)
    lines += [f"Request: {_asked(question)}", *([f"The last call failed. {fault}"] if fault else [])]
    messages = [Message("system", _FILLING)]
    for asked, reply in _FILLINGS:
        messages += [Message("user", asked), Message("assistant", as_json(reply))]
    messages.append(Message("user", "\n".join(lines)))
    part = Tool(tool.name, tool.about, tuple(parameters))
    for _ in range(TRIES):
        asking.job.report("Choosing the arguments")
        given = {}
        try:
            given = asking.model().fill(messages, schema_of(parameters), asking.job)
            return part.checked(given)
        except (BadArgument, UnfitReply) as error:
            fault = str(error)
            messages += [Message("assistant", as_json(given)), Message("user", f"{fault} Give the arguments again.")]
    raise BadArgument(fault)


def _choice(tools: Sequence[tuple[str, str]], asked: str) -> str:
    return "\n".join([*(f"{name}: {text}" for name, text in (*tools, (NONE, _NO_TOOL))), f"Request: {asked}"])


def _line(parameter: Parameter, label: str) -> str:
    kind = _KINDS.get(parameter.kind, parameter.kind)
    if parameter.options:
        kind = f"{'some' if parameter.many else 'one'} of {', '.join(map(str, parameter.options))}"
    return f"{parameter.name}: {kind}" + f" ({label})" * bool(label)


def _asked(question: Question) -> str:
    """Chinese comes with its word-by-word English, as in the prompt for SQL."""
    if question.language != "zh" or not question.words:
        return question.text
    return f"{question.text}\n({' '.join(word.cells[0].value if word.cells else word.text for word in question.words)})"
