import pytest

from graveyard.repo.secrets.surroundings import name_words, server


@pytest.mark.parametrize(
    ("lead", "words"),
    [
        ('const openWeatherAPIKey = "', "open weather api key"),
        ("const TOKEN: &'static str = \"", "const token"),
        ('key = os.getenv("BOT_TOKEN", "', "bot token"),
        ('<add key="ClientSecret" value="', "client secret"),
        ("<key>API_KEY</key>\n<string>", "api key"),
        ("- name: API_TOKEN\n  value: ", "api token"),
        ("**Client secret:** `", "client secret"),
        ("?q=1&amp;apikey=", "apikey"),
        ('"', ""),
    ],
)
def test_a_name_is_read_in_any_syntax(lead, words):
    assert name_words(f"{lead}x".encode(), len(lead)) == words.encode()


@pytest.mark.parametrize(
    ("text", "host"),
    [
        ("DB_HOST=localhost\nDB_PASSWORD=^\nSMTP_HOST=mail.invalid", "localhost"),
        ("DB_HOST=localhost\nEMAIL_PASS=^\n\nPORT=1\nSMTP_HOST=mail.invalid", "mail.invalid"),
        ("DB_HOST=localhost\nEMAIL_PASS=^", ""),
        ("url: jdbc:mysql://db.invalid:3306/shop\npassword: ^", "db.invalid"),
        ("Server=tcp:db.invalid,1433;Password=^", "db.invalid"),
        ('host: process.env.HOST || "localhost", password: "^"', "localhost"),
        ('host: process.env.HOST, password: "^"', ""),
        ('password: "^", avatar: "https://pictures.invalid/1"', ""),
    ],
)
def test_a_password_is_for_the_nearest_server_of_its_kind(text, host):
    assert server(text.encode(), text.index("^"), 500) == host.encode()
