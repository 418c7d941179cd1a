import pytest

from tests.repo.roles.sorting import CODE, role_of, sort

VITE_APP = "const App = () => <a onClick={() => setCount((count) => count + 1)} />\n"
CASES = {
    "Rails": ("app/models/application_record.rb", "", {"config/application.rb": ""}),
    "Laravel": ("tests/Feature/Auth/LoginTest.php", "", {"artisan": ""}),
    "Django": ("shop/tests.py", "# Create your tests here.\n", {"manage.py": ""}),
    "Create React App": ("web/src/App.test.js", "", {"web/package.json": '"react-scripts"'}),
    "Next.js": ("app/page.tsx", "// create-next-app\n", {"next.config.ts": ""}),
    "Angular": ("src/app/a.component.spec.ts", "it('should create')", {"angular.json": ""}),
    "Expo": ("components/ThemedText.tsx", "", {"package.json": '"expo": "1"'}),
    "React Native": ("android/app/MainActivity.kt", "", {"package.json": '"react-native"'}),
    "Capacitor": ("ios/App/App/AppDelegate.swift", "", {"capacitor.config.ts": ""}),
    "Flutter": ("windows/runner/win32_window.cpp", "", {"pubspec.yaml": "flutter:"}),
    "shadcn/ui": ("src/components/ui/button.tsx", "", {"components.json": ""}),
    "Lovable": ("src/integrations/supabase/client.ts", "", {"package.json": "lovable-tagger"}),
    "Android Studio": (
        "app/src/test/ExampleUnitTest.kt",
        "fun addition_isCorrect()",
        {"app/src/main/AndroidManifest.xml": ""},
    ),
    "Xcode": ("ATests/ATests.swift", "func testExample() {}", {"A.xcodeproj/project.pbxproj": ""}),
    "Spring Initializr": (
        "src/test/java/AApplicationTests.java",
        "void contextLoads() {}",
        {"pom.xml": "org.springframework.boot"},
    ),
    ".NET": ("Api/WeatherForecast.cs", "", {"Api/Api.csproj": ""}),
}


@pytest.mark.parametrize("generator", CASES)
def test_a_stock_file_needs_its_generator_and_stops_being_stock_as_it_grows(generator):
    path, text, markers = CASES[generator]
    assert role_of(path, text, markers) == f"scaffold: {generator} scaffold"
    assert role_of(path, text) in ("source", "test")
    assert role_of(path, text + CODE * 150, markers) in ("source", "test")


def test_a_new_file_among_stock_ones_is_the_owners():
    assert role_of("src/components/ui/fretboard.tsx", beside=["components.json"]) == "source"


@pytest.mark.parametrize(
    ("app", "expected"), [(VITE_APP, "scaffold: Vite scaffold"), (CODE, "source")]
)
def test_start_up_files_go_with_the_app_that_they_load(app, expected):
    roles = sort({"vite.config.ts": "", "src/main.tsx": "render(App)\n", "src/App.tsx": app})
    assert roles["src/main.tsx"] == roles["src/App.tsx"] == expected
