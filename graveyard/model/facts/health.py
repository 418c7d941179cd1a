"""How a project is built, tested and packaged."""

from pydantic import Field

from graveyard.model.base import Citation, Model


class HealthFacts(Model):
    """How a project is built, tested and packaged, in `facts.health`."""

    class Dependency(Model):
        """A package that the manifest at the path `manifest` asks for."""

        name: str
        ecosystem: str
        manifest: str
        is_dev: bool = False

    class Manifest(Model):
        """A file that describes a package, such as `package.json`."""

        path: str
        ecosystem: str
        name: str | None = None
        version: str | None = None
        description: str | None = None
        is_publishable: bool = Field(default=False, description="Has a registry's metadata.")
        is_library: bool = Field(default=False, description="Offers code for others to import.")
        is_whole: bool = Field(default=True, description="All of its dependencies were read.")
        scripts: dict[str, str] = Field(default_factory=dict, description="Commands, by name.")
        entries: dict[str, str] = Field(
            default_factory=dict,
            description="Each file or `module:function` that it starts, with the key naming it.",
        )

    class Todo(Model):
        """A reminder that the owner left in a comment."""

        citation: Citation
        text: str

    package_managers: tuple[str, ...] = ()
    manifests: tuple[Manifest, ...] = ()
    dependencies: tuple[Dependency, ...] = ()
    lock_files: tuple[str, ...] = ()
    test_files: tuple[str, ...] = Field(default=(), description="Files that hold real tests.")
    test_count: int = 0
    ci_files: tuple[str, ...] = ()
    deploy_files: tuple[str, ...] = ()
    release_files: tuple[str, ...] = Field(default=(), description="Publishing and installers.")
    license_file: str | None = None
    todo_count: int = 0
    todos: tuple[Todo, ...] = ()
    stand_ins: tuple[Todo, ...] = Field(
        default=(), description="Up to 50 lines that say such things as `for now`."
    )
    blank_parts: tuple[str, ...] = Field(
        default=(), description="Up to 50 pages, controllers and the like that hold only a name."
    )
    secrets: tuple[str, ...] = Field(default=(), description="Each as `file:line (pattern)`.")
