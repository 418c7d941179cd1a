import ast
import base64
import json

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from graveyard.api import GraveyardError, data_folder
from graveyard.repo.secrets import SecretPattern, SecretScanner
from graveyard.rules.placeholders import expand
from graveyard.rules.ruleset import load_rules
from graveyard.testing import evidence, host
from tests.rules.engines import short_timeout, without_re2
from tests.rules.packs import make_pack


def fill(text):
    return expand(text).text


TOKEN = fill("ghp_<<random 36>>")
PASSWORD = fill("<<random 15>>7")
KEY_LINES = fill("<<random 64>> <<repeat 3>>\n<<random 6>>==").split("\n")
PEM = ["-----BEGIN RSA PRIVATE KEY-----", *KEY_LINES, "-----END RSA PRIVATE KEY-----"]


@pytest.fixture(scope="module")
def mask():
    rules = load_rules([data_folder("rulepacks") / "secrets"], [], None)
    return SecretScanner(rules.secret_patterns).mask


def jwt(**payload):
    parts = (json.dumps(part).encode() for part in ({"alg": "HS256"}, payload))
    encoded = (base64.urlsafe_b64encode(part).decode().rstrip("=") for part in parts)
    return ".".join([*encoded, fill("<<random 43>>")])


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text(), st.text())
def test_a_token_is_masked_on_its_line_whatever_is_around_it(mask, before, after):
    masked, places = mask(f"{before}{TOKEN} {after}")
    assert masked == f"{before}REDACTED {after}"
    assert places == [(before.count("\n") + 1, "secrets/developer-token")]
    assert mask(masked) == (masked, [])


@pytest.mark.parametrize("issuer", ["a", "ab", "abc"])
def test_a_service_role_token_is_a_secret_and_an_anon_one_is_not(mask, issuer):
    text = f"{jwt(iss=issuer, role='anon')}\n{jwt(iss=issuer, role='service_role')}\n"
    assert mask(text) == ("REDACTED\nREDACTED\n", [(2, "secrets/service-key")])


def test_a_password_that_ends_like_a_placeholder_is_masked(mask):
    assert mask('password = "orchardmill_xxx"')[0] == 'password = "REDACTED"'


def test_a_name_alone_makes_no_secret(mask):
    words = 'TOKEN_TYPE = "bearer"\nPASSWORD = "password"\nCSRF_TOKEN = "csrfmiddlewaretoken"\n'
    assert mask(words) == (words, [])
    assert mask('NEXT_TOKEN = "6f1c2a9e-41d4"')[1] == []


@pytest.mark.parametrize(
    "text",
    [
        "https://ada:{}@git.invalid/a.git",
        "https://ada:p@s(s{}@git.invalid/a.git",
        "https://{}@git.invalid/a.git",
        "https://{}:x-oauth-basic@git.invalid/a.git",
        "https://git.invalid/a.git?token={}",
        "https://git.invalid/a.git?ref=main&private_token={}",
        "redis://:{}@cache:6379",
        'api_key = "{}"',
        '{{"clientSecret": "{}"}}',
        "os.getenv('SECRET_KEY', '{}')",
        "DB_PASSWORD={}",
        '"Authorization": "Bearer {}"',
        '"Cookie": "sessionid={}; theme=dark"',
        r"app.secret_key = b'\xfd{}\x01'",
    ],
)
def test_credentials_are_masked_with_no_pattern_at_all(text):
    masked, places = SecretScanner([]).mask(text.format(PASSWORD))
    assert (PASSWORD in masked, "REDACTED" in masked, places) == (False, True, [])


@pytest.mark.parametrize(
    "text",
    [
        "ssh://git@git.invalid:22/a.git",
        "https://cdn.invalid/npm/left@1.0.0?family=Inter:wght@400",
        'f"postgres://{user}:{config.password}@{host}"',
        "`https://api.invalid/?key=${key}`",
        "MAX_TOKEN=4096",
    ],
)
def test_what_holds_no_credential_is_left_alone(mask, text):
    assert mask(text) == (text, [])


@pytest.mark.parametrize(
    ("text", "parse"),
    [
        ('KEY = """' + "\n".join(PEM) + '"""', ast.parse),
        ("KEY = (\n" + " +\n".join(f'    "{line}\\n"' for line in PEM) + "\n)", ast.parse),
        ("\n".join(f"key.append('{line}')" for line in PEM), ast.parse),
        (json.dumps({"key": "\r\n".join(PEM)}), json.loads),
        ("key: |\n" + "".join(f"  {line}\n" for line in PEM), yaml.safe_load),
        ('KEY = """' + "\n".join(PEM[:-2]) + '"""\nname = 1', ast.parse),
    ],
)
def test_a_private_key_is_masked_and_its_file_still_parses(mask, text, parse):
    masked, places = mask(text)
    assert [rule for _, rule in places] == ["secrets/private-key"]
    assert not any(line[1:6] in masked for line in KEY_LINES)
    assert masked.count("\n") == text.count("\n")
    assert parse(masked)


def test_a_search_that_is_given_up_hands_on_no_text():
    with without_re2(), short_timeout(), pytest.raises(GraveyardError, match="rule mine/slow"):
        SecretScanner([SecretPattern("mine/slow", "(a|aa)+$")]).mask("a" * 60 + "!")


@pytest.mark.parametrize(
    "config", ['disable_plugins = ["packs"]', '[rules."secrets/developer-token"]\nenabled = false']
)
def test_masking_cannot_be_switched_off(repo, home, config):
    repo.commit("Start", {"app.py": f'A = "{TOKEN}"\n'})
    assert [s.rule for s in evidence(repo.path, config).smells if "secrets" in s.rule] == []
    with host(home, config).open(repo.path) as project:
        assert project.read("app.py") == 'A = "REDACTED"\n'


def test_a_packs_pattern_feeds_the_scanner(repo, tmp_path):
    token = fill("acme_<<random 20>>")
    repo.commit(f"Use {token}", {"app.py": "A = 1\n", "README.md": f"# Shop\n\nUse {token}.\n"})
    pack = make_pack(tmp_path, r"match: {secret: 'acme_\w{20}'}")
    found = evidence(repo.path, f"rule_packs = [{json.dumps(str(pack))}]")
    assert [s.citations[0].label for s in found.smells if s.rule == "mine/probe"] == ["README.md:3"]
    assert token not in found.model_dump_json()


def test_a_token_from_a_merged_branch_is_cited_where_git_shows_it(repo):
    repo.commit("Start", {"app.py": "A = 1\n"})
    repo.git("switch", "-c", "deploy")
    repo.commit("Deploy", {"deploy.py": f'\nTOKEN = "{TOKEN}"\n'})
    repo.git("switch", "main")
    repo.git("merge", "--no-ff", "-m", "Merge", "deploy")
    ((cited,),) = [s.citations for s in evidence(repo.path).smells if "secrets/" in s.rule]
    assert cited.line == 2
    assert TOKEN in repo.git("show", f"{cited.commit}:{cited.path}")


def test_a_setting_that_is_alone_in_its_file_is_still_reported(repo):
    repo.commit("Start", {".env": fill("API_KEY=<<random 32>>\n")})
    found = {smell.rule for smell in evidence(repo.path).smells}
    assert {"secrets/hard-coded-key", "hygiene/committed-env"} <= found


def test_a_word_that_a_file_encodes_does_not_make_it_a_key_file(mask):
    encoded = base64.b64encode(fill("<<random 32>>").encode()).decode()
    assert rules_of(mask, f'export const sample = "{encoded}";\n') == []


def rules_of(mask, text):
    return [rule.removeprefix("secrets/") for _, rule in mask(text)[1]]


@pytest.mark.parametrize(
    "written",
    [
        TOKEN.replace("_", "\\_"),
        TOKEN.replace("_", "%5F"),
        "".join(f"\\x{byte:02x}" for byte in TOKEN.encode()),
        f'"{TOKEN[:20]}" +\n  "{TOKEN[20:]}"',
        base64.b64encode(json.dumps({"auth": TOKEN}).encode()).decode(),
        base64.b64encode(base64.b64encode(TOKEN.encode())).decode(),
        TOKEN.encode().hex(),
    ],
    ids=range(7),
)
def test_an_encoded_token_is_reported_once_on_its_line(mask, written):
    masked, places = mask(f"first\nsecond = [{written}]\n")
    assert places == [(2, "secrets/developer-token")]
    assert written[-12:] not in masked
    assert masked.count("\n") == written.count("\n") + 2


def test_an_underscore_ends_a_word_and_a_letter_only_stops_the_report(mask):
    key = fill("AKIA<<random 16 upper>>")
    assert mask(f"fix_{key}_now") == ("fix_REDACTED_now", [(1, "secrets/cloud-key")])
    assert mask(f"a/fix{key}now") == ("a/fixREDACTEDnow", [])


@pytest.mark.parametrize(
    ("claims", "is_reported"),
    [
        ({"sub": "64af", "scopes": ["read"]}, True),
        ({"iat": 1_700_000_000, "exp": 1_900_000_000}, True),
        ({"iat": 1_700_000_000, "exp": 1_700_003_600}, False),
        ({"role": "anon"}, False),
        ({"sub": "1234567890", "name": "John Doe"}, False),
        ({"exp": "soon"}, False),
    ],
)
def test_a_bearer_token_is_reported_if_it_lasts(mask, claims, is_reported):
    text = f'headers = {{"Authorization": "Bearer {jwt(**claims)}"}}'
    assert rules_of(mask, text) == ["hard-coded-key"] * is_reported


def test_a_coins_address_is_masked_and_is_no_token(mask):
    address = fill("<<random 44>>").translate(str.maketrans("0OIl", "9PJk"))
    assert mask(f'QUOTE_TOKEN = "{address}"') == ('QUOTE_TOKEN = "REDACTED"', [])
    assert rules_of(mask, f'QUOTE_TOKEN = "{address[:-1]}0"') == ["hard-coded-key"]


def test_basic_authentication_is_judged_by_the_password_inside(mask):
    real, stock = (base64.b64encode(f"admin:{each}".encode()) for each in (PASSWORD, "admin123"))
    assert rules_of(mask, f"Authorization: Basic {real.decode()}") == ["hard-coded-key"]
    assert mask(f"Authorization: Basic {stock.decode()}") == ("Authorization: Basic REDACTED", [])


@pytest.mark.parametrize(
    "code",
    [
        "def f(session2):\n    return login(token=session2, password=hash_pw2(x))",
        "const token = await getToken2(user), secret = config.v2.secret;",
        "if (!password || !confirmPassword2) return;",
        'url = "?a=1&token="+token2+"&b=2"',
        "firstpass=1;//see step 2",
        "class OrderSnapshotV1ToV2Upgrader {}",
        '{"jsonwebtoken": "^9.0.2", "./token": "./dist/token2.js", "csrf-token": "1.0.0-beta.2"}',
        "from vault import db_password\nconnect(PASSWORD=db_password)",
        "Revert 9fceb02d0ae598e95dc970b74767f19372d61af8",
    ],
)
def test_code_is_not_masked(mask, code):
    assert mask(code) == (code, [])


def test_a_file_over_the_size_limit_is_searched_or_else_named(repo):
    rows = '{"n": 1}\n' * 200
    files = {"large.json": f'{rows}{{"t": "{TOKEN}"}}\n', "huge.json": rows * 10 + TOKEN}
    repo.commit("Start", {"app.py": "A = 1\n", **files})
    found = evidence(repo.path, "[limits]\nfile_bytes = 1000")
    assert [s.citations[0].label for s in found.smells if "secrets/" in s.rule] == [
        "large.json:201"
    ]
    assert [(each.path, each.message.partition(":")[0]) for each in found.problems] == [
        ("huge.json", "Not searched for credentials"),
        (None, "Unpushed, and not searched for credentials"),
    ]


def test_a_wallets_words_are_a_private_key_unless_they_are_the_published_ones(mask):
    words = " ".join(f"{first}{last}" for first in ("ma", "ti", "or") for last in "bdgn")
    assert rules_of(mask, f'MNEMONIC="{words}"') == ["private-key"]
    assert rules_of(mask, f'MNEMONIC="{"test " * 11}junk"') == []


def test_a_value_is_one_smell_that_cites_each_place_that_is_not_silenced(repo):
    other = fill("ghp_<<random 37>>")
    repo.commit(
        "Start",
        {
            "a.py": f'A = "{TOKEN}"  # graveyard: ignore[developer-token]\n',
            "b.py": f'B = "{TOKEN}"\n\nC = "{other}"\n',
            "c.sh": f"git clone https://ada:{TOKEN}@git.invalid/a.git\n",
        },
    )
    found = evidence(repo.path).credentials
    assert [[place.label for place in s.citations] for s in found] == [
        ["b.py:1", "c.sh:1"],
        ["b.py:3"],
    ]
    assert found[0].message.endswith("is in b.py. It is also at c.sh:1.")


def test_a_private_key_is_the_same_value_in_a_file_and_in_a_string(repo):
    text = "\n".join(PEM)
    repo.commit("Start", {"server.pem": text, "account.json": json.dumps({"key": text})})
    assert [len(smell.citations) for smell in evidence(repo.path).credentials] == [2]
