import pytest

from tests.repo.roles.sorting import role_of, sort

SCRIPT = "class Walk { void Step() { x += 1; } }\n"
GAME = "Assets/Scripts/Player.cs"


def unity(*paths, readme="# Cave game\n"):
    """The role of the first path, in a project where each folder has Unity's `.meta` file."""
    parts = [path.split("/") for path in paths]
    metas = {"/".join(each[:end]) + ".meta": "" for each in parts for end in range(2, len(each))}
    files = dict.fromkeys(paths, SCRIPT) | metas | {"README.md": readme}
    return sort(files)[paths[0]].partition(":")[0]


@pytest.mark.parametrize(
    ("paths", "role"),
    [
        (("Assets/Plugins/Tween/Walk.cs", GAME), "vendored"),
        (("Assets/Tween/Walk.cs", "Assets/Tween/CHANGELOG.txt", GAME), "vendored"),
        (("Assets/Acme/Tween/Walk.cs", "Assets/Acme/Tween/Tween Manual.pdf", GAME), "vendored"),
        (("Assets/Tween/Editor/Walk.cs", "Assets/Tween/Demo/a.unity", GAME), "vendored"),
        (("Assets/Tween/Walk.cs", "Assets/Tween/README.md", "Assets/1_Code/Cave.cs"), "vendored"),
        (("Assets/9. Third Party/Walk.cs", GAME), "vendored"),
        (("Assets/Samples/Tween/1.2.0/Walk.cs", GAME), "vendored"),
        (("Assets/Tween/Walk.cs", "Assets/Tween/Editor/Tween.dll", GAME), "vendored"),
        (("Assets/Menu/Help/Walk.cs", "Assets/Menu/Editor/Look.cs", GAME), "source"),
        (("Assets/1_Cave/Walk.cs", "Assets/1_Cave/README.md", GAME), "source"),
        (("Assets/Player/Walk.cs", "Assets/Player/Model/readme.txt", GAME), "source"),
        (("Assets/Player/Walk.cs", "Assets/Player/Editor/Look.cs", GAME), "source"),
        (("Assets/Scripts/Walk.cs", "Assets/Scripts/README.md"), "source"),
        (("Assets/Plugins/Android/Walk.java", GAME), "source"),
        (("Assets/Tween/Walk.cs", "Assets/Tween/README.md"), "source"),
    ],
)
def test_a_unity_package_beside_the_game(paths, role):
    assert unity(*paths) == role


@pytest.mark.parametrize(
    ("part", "text", "role"),
    [
        ("Editor", "namespace UnityEditor.Glow {}", "vendored"),
        ("Editor", "namespace UnityEditor {}", "source"),
        ("Editor", "namespace CaveRun.Glow {}", "source"),
        ("Editor", "namespace Glow {}", "source"),
        ("Editor", SCRIPT, "source"),
    ],
)
def test_a_unity_package_by_its_namespace(part, text, role):
    files = {f"Assets/Scripts/CaveRoom{n}.cs": "namespace Cave {}" for n in range(5)}
    files |= {f"Assets/Glow/{part}/Ray{n}.cs": text for n in range(5)} | {"Assets/Glow.meta": ""}
    assert sort(files)[f"Assets/Glow/{part}/Ray0.cs"].startswith(role)


def test_a_package_is_its_own_repositorys_code():
    assert unity("Assets/Plugins/Tween/Walk.cs", GAME, readme="# Tween\n") == "source"


@pytest.mark.parametrize(("title", "role"), [("Cave game", "vendored"), ("Talk Box", "source")])
def test_a_godot_add_on_that_is_larger_than_the_rest(title, role):
    beside = {"project.godot": "", "README.md": f"# {title}\n"}
    assert role_of("addons/talk_box/box.gd", "func a():\n\tb()\n" * 99, beside).startswith(role)


@pytest.mark.parametrize(("address", "role"), [("store://tween", "vendored"), ("", "source")])
def test_an_unreal_plugin_from_a_store(address, role):
    beside = {"Plugins/Tween/Tween.uplugin": f'{{"MarketplaceURL": "{address}"}}'}
    assert role_of("Plugins/Tween/Source/Walk.cpp", SCRIPT, beside).startswith(role)
