import json

import pytest

from graveyard_category.names import matching_row
from graveyard_intent.data_files import load

COURSES = load("courses")


def components(*names):
    return {f"src/{name}.jsx": "export default () => null;\n" for name in names}


def manifest(**fields):
    return {"package.json": json.dumps(fields)}


STARTER = manifest(name="react-complete-guide")
LONG = {"shop.py": "".join(f"price_{number} = {number}\n" for number in range(3100))}
MISSION = (
    "dependencies {\n  implementation 'com.github.woowacourse-projects:mission-utils:1.1.0'\n}\n"
)
PROJECTS = {
    "file names, spelled another way": (
        components("meals-summary", "available_meals", "HeaderCartButton", "MealItemForm"),
        "Its names (MealsSummary, AvailableMeals, HeaderCartButton and 1 more) are those of "
        "React: The Complete Guide (food order)",
    ),
    "three names": (components("MealsSummary", "AvailableMeals", "HeaderCartButton"), None),
    "names of several courses": (
        components("MealsSummary", "AvailableMeals", "ExpenseDate", "ExpensesChart"),
        None,
    ),
    "any shop": (
        components("Cart", "CartItem", "CartOverview", "CheckoutSteps", "ItemDetail", "ItemCount"),
        None,
    ),
    "starter": (STARTER, "Its name, react-complete-guide, is that of the exercise"),
    "built on a starter": (STARTER | LONG, None),
    "dependency": ({"build.gradle": MISSION}, "from the starter code of Woowa"),
    "built with a dependency": ({"build.gradle": MISSION} | LONG, None),
    "platform's workflow": ({".github/workflows/classroom.yml": "on: push\n"}, "classroom.yml"),
    "platform's picture": ({"design/active-states.jpg": b"\xff\xd8\xff\0"}, "active-states.jpg"),
}


@pytest.mark.parametrize(("files", "reason"), PROJECTS.values(), ids=PROJECTS)
def test_a_course_is_known_by_what_it_leaves(intent, files, reason):
    said = intent(files=files).declared("tutorial")
    assert reason in said.text if reason else said is None


def test_each_course_can_be_recognised():
    for title, course in COURSES.items():
        assert {"lines"} < course.keys() <= {"lines", "packages", "dependencies", "names"}, title
        assert "names" not in course or len(set(course["names"].split())) >= 4, title


def test_no_package_counts_again_as_the_name_of_a_repository():
    packages = [name for each in COURSES.values() for name in each.get("packages", "").split()]
    kinds = ("practice", "exercise")
    assert [name for name in packages if any(matching_row(name, kind) for kind in kinds)] == []
