"""Reads the public surface from the code.

A surface maps each owner (a function, a command, a route, a body) to its members, and each member to facts about it.
The fact `-> NAME` says that the member holds the shape NAME, which is another owner.
"""

import dataclasses
import inspect
import json
from typing import is_typeddict

import click
from pydantic import AliasChoices, BaseModel

import evenhand
import evenhand.compat
from evenhand.cli.main import evenhand as main_command
from evenhand.compat.__main__ import main as forseti_command
from evenhand.core.charter import Charter
from evenhand.features.installed import GROUP, feature_names, load_feature
from evenhand.features.risk.catalogue import _File as CatalogueFile
from evenhand.server.app import openapi_document
from evenhand.server.routes import stream
from evenhand.tools.tracing.tracer import OpenSpan, Tracer

REQUIRED = "required"
HOLDS = "-> "
SHAPE = "shape "


def current():
    surface = {}
    for module in (evenhand, evenhand.compat):
        add_python(surface, module.__name__, module)
    for returned in (Tracer, OpenSpan):
        add_python(surface, returned.__name__, returned)
        del surface[f"{returned.__name__}()"]  # Users are handed one, and never make it.
    add_command(surface, "evenhand", main_command)
    add_command(surface, "python -m evenhand.compat", forseti_command)
    add_routes(surface, openapi_document())
    add_model(surface, "settings", evenhand.Settings, given=True)
    add_model(surface, "charter file", Charter, given=True)
    add_model(surface, "catalogue file", CatalogueFile, given=True)
    for name in feature_names():
        add_model(surface, f"options of {name}", load_feature(name).options_model, given=True)
        add_python(surface, f"result of {name}", load_feature(name).result_model)
    names = {
        "variables": _variables(),
        "tools": evenhand.create_tool_registry().names,
        "entry points": [GROUP],
        "WebSockets": [route.path for route in stream.router.routes],
    }
    return surface | {owner: {name: [] for name in members} for owner, members in names.items()}


def add_python(surface, name, thing):
    if inspect.ismodule(thing):
        for exported in thing.__all__:
            add_python(surface, f"{name}.{exported}", getattr(thing, exported))
    elif inspect.isclass(thing):
        _add_class(surface, name, thing)
    elif inspect.isroutine(thing):
        surface[f"{name}(){' async' if inspect.iscoroutinefunction(thing) else ''}"] = _parameters(thing)
    else:
        surface[name] = {}


def _add_class(surface, name, kind):
    own = [base for base in kind.__mro__ if base.__module__.partition(".")[0] == kind.__module__.partition(".")[0]]
    public = {member for base in own for member in vars(base) if not member.startswith(("_", "model_"))}
    public |= {member for member in ("__enter__", "__call__") if any(member in vars(base) for base in own)}
    if dataclasses.is_dataclass(kind) or is_typeddict(kind):
        public |= set(kind.__annotations__)
    surface[name] = {member: [] for member in public}
    for member in public:
        if inspect.isroutine(method := getattr(kind, member, None)):
            add_python(surface, f"{name}.{member}", method)
    if kind is evenhand.Settings:
        return
    if issubclass(kind, BaseModel):
        add_model(surface, f"{name} fields", kind, given=False)
        surface[f"{name}()"] = {key: [REQUIRED] for key, field in kind.model_fields.items() if field.is_required()}
    elif any("__init__" in vars(base) for base in own):
        surface[f"{name}()"] = _parameters(kind)


def _parameters(function):
    members = {}
    given = [each for each in inspect.signature(function).parameters.values() if each.name != "self"]
    for position, each in enumerate(given):
        if each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD):
            members["*" if each.kind is each.VAR_POSITIONAL else "**"] = []
            continue
        facts = {
            f"at position {position}": each.kind is not each.KEYWORD_ONLY,
            "by keyword": each.kind is not each.POSITIONAL_ONLY,
            REQUIRED: each.default is each.empty,
        }
        members[each.name] = [fact for fact, holds in facts.items() if holds]
    return members


def add_command(surface, name, command):
    surface[name] = members = {}
    for parameter in command.params:
        facts = [f"= {choice}" for choice in getattr(parameter.type, "choices", ())]
        facts += ["flag" if getattr(parameter, "is_flag", False) else "value"]
        facts += ["repeated"] * (parameter.multiple or parameter.nargs == -1) + [REQUIRED] * parameter.required
        if isinstance(parameter, click.Argument):
            members[f"argument {sum(member.startswith('argument') for member in members)}"] = facts
        else:
            members |= dict.fromkeys(parameter.opts + parameter.secondary_opts, facts)
    if isinstance(command, click.Group):
        context = click.Context(command)
        for each in command.list_commands(context):
            add_command(surface, f"{name} {each}", command.get_command(context, each))


def add_routes(surface, document):
    given, shown = (_Shapes(surface, "HTTP", document["components"]["schemas"], way) for way in (True, False))
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            surface[f"{method.upper()} {path}"] = members = {}
            for each in operation.get("parameters", ()):
                members[f"{each['in']} {each['name']}"] = given.facts(each["schema"], each["required"])
            body = operation.get("requestBody", {})
            for media_type, content in body.get("content", {}).items():
                members[f"body {media_type}"] = given.facts(content["schema"], body.get("required", False))
            for status, response in operation["responses"].items():
                for media_type, content in response.get("content", {"empty": {}}).items():
                    members[f"answer {status} {media_type}"] = shown.facts(content.get("schema", {}))


def add_model(surface, name, model, given):
    schema = model.model_json_schema(by_alias=False, mode="validation" if given else "serialization")
    surface[name] = _Shapes(surface, "Python", schema.get("$defs", {}), given).fields(schema)


class _Shapes:
    """JSON schemas as facts. Only what a caller gives can be required of them."""

    def __init__(self, surface, family, schemas, given):
        self.surface, self.schemas, self.given = surface, schemas, given
        self.prefix = f"{SHAPE}{family} {'in' if given else 'out'} "

    def fields(self, schema):
        required = schema.get("required", ()) if self.given else ()
        return {name: self.facts(field, name in required) for name, field in schema.get("properties", {}).items()}

    def facts(self, schema, required=False):
        facts = [REQUIRED] if required else []
        if name := schema.get("$ref", "").rpartition("/")[2]:
            if self.prefix + name not in self.surface:
                self.surface[self.prefix + name] = {}
                self.surface[self.prefix + name] = self.fields(self.schemas[name])
            facts.append(HOLDS + self.prefix + name)
        facts += [schema["type"]] if "type" in schema else []
        facts += [
            f"= {json.dumps(value)}" for value in schema.get("enum", [schema["const"]] if "const" in schema else [])
        ]
        inner = [*schema.get("anyOf", ()), *schema.get("oneOf", ()), *schema.get("patternProperties", {}).values()]
        inner += [schema.get(key) for key in ("items", "additionalProperties", "propertyNames")]
        return list(
            dict.fromkeys(facts + [fact for each in inner if isinstance(each, dict) for fact in self.facts(each)])
        )


def _variables():
    for name, field in evenhand.Settings.model_fields.items():
        aliases = field.validation_alias
        yield from aliases.choices if isinstance(aliases, AliasChoices) else [f"EVENHAND_{name.upper()}"]
