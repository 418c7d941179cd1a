"""The kinds of work that a file does, told by the calls that it makes."""

import re
from itertools import islice

from graveyard.api import FastPattern

ROUTES, INTERFACE = "routes", "the interface"

_FEWEST_USES = 2
_LAYERS = {
    # An `api` is more often a client, so there it takes a decorator or a handler to be a route.
    ROUTES: r"""(?:\b(?:app|router|bp|server|mux|r)|@\w+)\.(?i:route|get|post|put|delete)\(\s*["'`]/
        |\bapi\.(?i:get|post|put|delete)\(\s*["'`]/[^()\n]*,\s*(?:async\b|func|\(\w)
        |HandleFunc\(|@(?:Get|Post|Request)Mapping|\bdef\ do_(?:GET|POST)|\$_(?:POST|GET)\[
        |\b(?:Command|Message|CallbackQuery)Handler\(|@(?:bot|client|dp|tree)\.\w+""",
    "database queries": r"""\b(?:SELECT\ .*\bFROM|INSERT\ INTO|CREATE\ TABLE|DELETE\ FROM)\b
        |\b(?:prisma|supabase|firestore|mongoose|db)\.\w+[.(]|\.objects\.|\.session\.(?:add|query)\(
        |\.(?:findOne|findById|insertOne|objectStore)\(""",
    "network requests": r"""\bfetch\(|\b(?:axios|requests|httpx|aiohttp|reqwest|URLSession)[.:]
        |\burlopen\(|\bhttp\.(?:Get|Post|NewRequest)|XMLHttpRequest|\bHttpClient\b|\bnew\ WebSocket
        |\.(?:completions|messages)\.create\(|\bawait\ api\.(?:get|post|put|delete)\b""",
    INTERFACE: r"""\bdocument\.(?:getElementById|querySelector|createElement)|\bclassName=
        |</(?:div|View|Text)>|\b(?:tk|ttk|ctk|st|ImGui)(?:\.|::)[A-Za-z]+\(
        |\bQ(?:Label|PushButton)\(|\bnew\ J(?:Button|Label)
        |\b(?:VStack|HStack)\b|@Composable|\bWidget\ _?build|\bfindViewById""",
    "storage": r"""\b(?:local|session|Async)Storage\.|\bchrome\.storage|\bUserDefaults\b
        |SharedPreferences|\bwith\ open\(|\b(?:read|write)File(?:Sync)?\(|\bos\.(?:Read|Write)File\(
        |\bfile_(?:get|put)_contents\(|\bfs::(?:read|write)|\bFile\.(?:Read|Write)All|\bFileReader\b""",
    "sign-in": r"""\b(?:bcrypt|jwt|passport)\.|password_(?:hash|verify)|\bhash_?[pP]assword
        |\bsignIn\w*\(|\bsignOut\(""",
    "email": r"\bsmtplib\b|\bMIME\w+\(|\bnodemailer\b|\bsendMail\(",
    "other programs": r"\bsubprocess\.\w+\(|\b(?:execSync|spawn)\(|\bexec\.Command|\bCommand::new",
    "sound": r"\bAudioContext\b|\bnew\ Audio\(|\bcreateOscillator\(|\bmixer\.",
}
_PATTERNS = {name: FastPattern(pattern, re.VERBOSE) for name, pattern in _LAYERS.items()}


def find_layers(text: str) -> list[str]:
    uses = {name: islice(calls.finditer(text), _FEWEST_USES) for name, calls in _PATTERNS.items()}
    return [name for name, found in uses.items() if len(list(found)) == _FEWEST_USES]
