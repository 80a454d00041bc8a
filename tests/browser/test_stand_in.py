"""What can be checked with no browser: that the page has all that the code sent to it uses."""

import ast
import importlib
import inspect
import random
import re
import sys
from collections import deque
from functools import cache, reduce
from pathlib import Path
from unittest import mock

import pygame
import pytest

import pacnet_client.browser
from pacnet_client.browser.precompile import LEFT_OUT
from pacnet_server.net.web import bundle

BROWSER = Path(pacnet_client.browser.__file__).parent
ADVICE = "the web page lacks these: avoid them, or add them to pacnet_client/browser/pygame"


@pytest.fixture(scope="module")
def stand_in():
    with mock.patch.dict(sys.modules, {"pacnet_client.browser.host": mock.Mock()}):
        yield importlib.import_module("pacnet_client.browser.pygame")


@cache
def nodes_by_file():
    """Of our own code that a server sends to the page, apart from the stand-in itself."""
    return {
        name: list(ast.walk(ast.parse(source)))
        for name, source in bundle._sources()
        if re.fullmatch(r"pacnet_(?!client/browser/(pygame/|precompile)).*\.py", name)
    }


def shipped(kind):
    files = nodes_by_file().items()
    return [(name, node) for name, nodes in files for node in nodes if isinstance(node, kind)]


def find(module, node):
    """What an expression such as `pygame.draw.rect` is in `module`. Others give None."""
    if not (isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name | ast.Attribute)):
        return None
    root, *path = ast.unparse(node).split(".")
    return reduce(getattr, path, module) if root == "pygame" else None


def test_the_page_has_every_pygame_name_that_is_used_and_takes_its_arguments(stand_in):
    lacking = []
    for file, node in shipped(ast.Attribute | ast.Call):
        try:
            found = find(stand_in, getattr(node, "func", node))
            if found and isinstance(node, ast.Call) and not inspect.isbuiltin(found):
                given = [each for each in node.args if not isinstance(each, ast.Starred)]
                named = {each.arg: None for each in node.keywords if each.arg}
                if found is not stand_in.error:
                    inspect.signature(found).bind_partial(*given, **named)
        except (AttributeError, TypeError):
            lacking.append(f"{file}:{node.lineno} {ast.unparse(node)}")
    assert lacking == [], ADVICE


def test_the_page_has_every_method_of_pygames_that_is_used(stand_in):
    """A name counts as pygame's unless one of our own classes, or a built-in one, has it too."""
    ours = {node.name for _, node in shipped(ast.FunctionDef)}
    ours |= {node.attr for _, node in shipped(ast.Attribute) if isinstance(node.ctx, ast.Store)}
    ours |= {getattr(node.target, "id", "") for _, node in shipped(ast.AnnAssign)}
    ours |= {*dir(str), *dir(list), *dir(set), *dir(dict), *dir(deque), *dir(Path), "normalize"}
    # A font's, though a surface has one too.
    ours.add("get_height")
    unsupplied = set()
    for path in ("Surface", "Rect", "Vector2", "font.Font", "mixer.Sound", "mixer.Channel"):
        real, own = (reduce(getattr, path.split("."), each) for each in (pygame, stand_in))
        unsupplied |= set(dir(real)) - set(dir(own)) - ours
    lacking = [
        f"{file}:{node.lineno} {ast.unparse(node)}"
        for file, node in shipped(ast.Attribute)
        if node.attr in unsupplied and not ast.unparse(node).startswith("pygame.")
    ]
    assert lacking == [], ADVICE


def imports_of(file):
    """Each name, and whether it is sure to be a module's."""
    for node in nodes_by_file().get(file, ()):
        if isinstance(node, ast.Import):
            yield from ((each.name, True) for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module, True
            yield from ((f"{node.module}.{each.name}", False) for each in node.names)


def follow_imports():
    """The modules that the page can come to import, and the imports that it could not."""
    files = {
        name.removesuffix(".py").removesuffix("/__init__").replace("/", "."): name
        for name, _ in bundle._sources()
    }
    supplied = (sys.stdlib_module_names - LEFT_OUT) | {"pygame"}
    reached, lacking = ["pacnet_client.browser.main"], []
    for module in reached:
        for name, is_module in imports_of(files[module]):
            if name in files and name not in reached:
                reached.append(name)
            elif is_module and name not in files and name.partition(".")[0] not in supplied:
                lacking.append(f"{module} imports {name}")
    return reached, lacking


def test_the_page_has_every_module_that_it_can_come_to_import():
    reached, lacking = follow_imports()
    assert "pacnet_shared.rules.step" in reached
    assert lacking == [], "the web page lacks these"


def test_every_key_has_the_name_that_it_has_on_the_desktop(stand_in):
    names = [name for name in vars(stand_in.constants) if name.startswith(("KSCAN_", "K_"))]
    assert len(names) > 130
    assert [name for name in names if not hasattr(pygame, name)] == []
    letters = [name for name in names if name.startswith("K_")]
    assert all(getattr(stand_in, name) == getattr(pygame, name) for name in letters)


def test_the_scripts_supply_all_that_python_is_told_they_do():
    declared = set(re.findall(r"^def (\w+)", (BROWSER / "host.pyi").read_text("utf-8"), re.M))
    scripts = "".join(path.read_text("utf-8") for path in (BROWSER / "page").glob("*.js"))
    assert declared
    assert declared <= set(re.findall(r"export (?:async )?function (\w+)", scripts))


def test_rects_behave_as_pygames_do(stand_in):
    dice = random.Random(1)

    def number(least=-20):
        return dice.randint(least, 40) + dice.choice((0, 0, 0.5))

    def area():
        return number(), number(), number(1), number(1)

    places = [name for name, each in vars(stand_in.Rect).items() if isinstance(each, property)]
    by_area = "clamp clamp_ip clip colliderect contains fit"
    by_pair = "collidepoint inflate move move_ip"
    calls = {
        **dict.fromkeys(by_area.split(), area),
        **dict.fromkeys(by_pair.split(), lambda: (number(), number())),
    }
    for _ in range(300):
        for name, argument in calls.items():
            sides, given = area(), argument()
            real, own = pygame.Rect(sides), stand_in.Rect(sides)
            expected = getattr(real, name)(given)
            expected = tuple(expected) if isinstance(expected, pygame.Rect) else expected
            assert getattr(own, name)(given) == expected, (sides, name, given)
            assert own == tuple(real)
        place = dice.choice(places)
        value = (number(), number()) if isinstance(getattr(real, place), tuple) else number()
        setattr(real, place, value)
        setattr(own, place, value)
        assert [getattr(own, each) for each in places] == [getattr(real, each) for each in places]
