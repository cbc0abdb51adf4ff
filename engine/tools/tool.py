"""A typed function as a tool: its description, the JSON schema of its arguments, and their validation."""

import inspect
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from tallyroom.engine.tables.quoting import listed, shown
from tallyroom.engine.tools.data import BadArgument, ColumnKind, ColumnOf, Data, PeriodOf
from tallyroom.engine.tools.description import Description, described
from tallyroom.engine.tools.kit import Setting, Web
from tallyroom.models.errors import TallyroomError

Arguments = dict[str, Any]
Kind = Literal["string", "integer", "number", "boolean", "date", "period", "column"]

_KINDS: dict[object, Kind] = {str: "string", int: "integer", float: "number", bool: "boolean", date: "date"}
_LONGEST_TEXT = 300
_LONGEST_LIST = 30
_ISO_DATE = r"^[0-9]{4}-[0-9]{2}-[0-9]{2}$"


class Supplied(NamedTuple):
    """The names of the parameters that Tallyroom fills, and that the model never sees."""

    data: str = ""
    web: str = ""
    settings: tuple[str, ...] = ()


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: Kind
    required: bool = True
    default: Any = None
    many: bool = False
    """It takes a list."""
    column: ColumnKind | None = None
    options: tuple[Any, ...] = ()
    """The only values that it may take, where there are few."""

    def schema(self) -> dict[str, Any]:
        one: dict[str, Any] = {"type": self.kind}
        if self.options:
            one = {"enum": list(self.options)}
        elif self.kind == "date":
            one = {"type": "string", "pattern": _ISO_DATE}
        elif self.kind in ("string", "period", "column"):
            one = {"type": "string", "maxLength": _LONGEST_TEXT}
        if self.many:
            one = {"type": "array", "items": one, "minItems": 1, "maxItems": len(self.options) or _LONGEST_LIST}
        return one if self.required else {"anyOf": [one, {"type": "null"}]}

    def checked(self, value: Any) -> Any:
        """Raises BadArgument, in words that the model can act on."""
        if not self.many:
            return self._checked(value)
        if not isinstance(value, list | tuple) or not value:
            raise BadArgument(f"{self.name} must be a list of one or more values.")
        return list(dict.fromkeys(map(self._checked, value)))

    def _checked(self, value: Any) -> Any:
        if self.options:
            for option in self.options:
                if option == value or str(option).lower() == str(value).lower():
                    return option
            choices = listed([shown(str(option)) for option in self.options], 30)
            raise BadArgument(f"{self.name} can't be {shown(str(value))}. Choose among {choices}.")
        is_number = isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < 1e300
        fits, wanted = {
            "integer": (is_number and value == int(value), "a whole number"),
            "number": (is_number, "a number"),
            "boolean": (isinstance(value, bool), "true or false"),
            "date": (_is_date(value), "a date such as 2025-03-31"),
        }.get(self.kind, (isinstance(value, str) and bool(value.strip()), "text"))
        if not fits:
            raise BadArgument(f"{self.name} must be {wanted}, and {shown(str(value))} is not.")
        return int(value) if self.kind == "integer" else value


@dataclass(frozen=True)
class Tool:
    name: str
    about: Description
    parameters: tuple[Parameter, ...] = ()
    supplied: Supplied = Supplied()  # noqa: RUF009

    def parameter(self, name: str) -> Parameter | None:
        return next((parameter for parameter in self.parameters if parameter.name == name), None)

    def on(self, columns: Callable[[ColumnKind], Sequence[str]]) -> "Tool":
        """With each column parameter held to the columns that would do."""
        held = (replace(p, options=tuple(columns(p.column))) if p.column else p for p in self.parameters)
        return replace(self, parameters=tuple(held))

    def checked(self, arguments: Mapping[str, Any]) -> Arguments:
        """Without those that are null. Raises BadArgument."""
        given = {name: value for name, value in arguments.items() if value is not None}
        for name in given.keys() - {parameter.name for parameter in self.parameters}:
            names = listed([parameter.name for parameter in self.parameters], 30) or "none"
            raise BadArgument(f"{self.name} has no argument {shown(name)}. It takes {names}.")
        if missing := [p.name for p in self.parameters if p.required and p.name not in given]:
            raise BadArgument(f"{self.name} needs a value for {listed(missing, 30)}.")
        return {p.name: p.checked(given[p.name]) for p in self.parameters if p.name in given}


def schema_of(parameters: Sequence[Parameter]) -> dict[str, Any]:
    return {
        "type": "object",
        "properties": {parameter.name: parameter.schema() for parameter in parameters},
        "required": [parameter.name for parameter in parameters],
        "additionalProperties": False,
    }


def tool_of(function: Callable[..., object]) -> Tool:
    hints = get_type_hints(function, include_extras=True)
    parameters, supplied = [], Supplied()
    for name, declared in inspect.signature(function).parameters.items():
        hint = hints.get(name)
        if hint is Data:
            supplied = supplied._replace(data=name)
        elif hint is Web:
            supplied = supplied._replace(web=name)
        elif hint is Setting:
            supplied = supplied._replace(settings=(*supplied.settings, name))
        elif parameter := _parameter(Parameter(name, "string"), hint):
            required = declared.default is declared.empty
            parameters.append(replace(parameter, required=required, default=None if required else declared.default))
        else:
            raise TallyroomError(
                f"The parameter {name} of {function.__name__} needs a type: str, int, float, bool, date, a Literal, "
                "a column type, or a list of one of them."
            )
    return Tool(function.__name__, described(function.__doc__ or ""), tuple(parameters), supplied)


def _parameter(parameter: Parameter, hint: Any) -> Parameter | None:
    origin, inner = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        others = [each for each in inner if each is not NoneType]
        return _parameter(parameter, others[0]) if len(others) == 1 else None
    if origin is list and not parameter.many:
        return _parameter(replace(parameter, many=True), inner[0])
    if origin is Literal:
        return replace(parameter, options=inner)
    if origin is Annotated:
        if isinstance(inner[1], ColumnOf):
            return replace(parameter, kind="column", column=inner[1].kind)
        return replace(parameter, kind="period") if isinstance(inner[1], PeriodOf) else _parameter(parameter, inner[0])
    return replace(parameter, kind=_KINDS[hint]) if hint in _KINDS else None


def _is_date(value: object) -> bool:
    try:
        return bool(re.match(_ISO_DATE, str(value)) and date.fromisoformat(str(value)))
    except ValueError:
        return False
