"""The health facts: how a project is tested and delivered. `manifests` adds its packaging."""

from itertools import islice

from graveyard.api import HealthFacts, Project
from graveyard_health import delivery
from graveyard_health.blank_parts import find_blank_parts
from graveyard_health.own_paths import own_paths
from graveyard_health.real_tests import count_tests
from graveyard_health.stand_ins import find_stand_ins
from graveyard_health.todos import find_todos

_TODOS_KEPT = 50


def extract(project: Project) -> HealthFacts:
    """Record the facts."""
    paths = own_paths(project)
    tests = count_tests(project)
    todos = list(find_todos(project))
    return HealthFacts(
        test_files=tuple(tests),
        test_count=sum(tests.values()),
        ci_files=delivery.ci_files(paths),
        deploy_files=delivery.deploy_files(project, paths),
        release_files=delivery.release_files(project, paths),
        license_file=delivery.license_file(project),
        todo_count=len(todos),
        todos=tuple(todos[:_TODOS_KEPT]),
        stand_ins=tuple(islice(find_stand_ins(project), _TODOS_KEPT)),
        blank_parts=tuple(islice(find_blank_parts(project), _TODOS_KEPT)),
        secrets=tuple(f"{item.path}:{item.line} ({item.rule})" for item in project.secrets),
    )
