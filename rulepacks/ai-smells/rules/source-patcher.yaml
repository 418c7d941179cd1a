id: source-patcher
summary: A script that exists to rewrite another source file
message: "{name} rewrites another source file, to patch it."
why: It is left from an edit that was too hard to make directly, and a second run may corrupt its target.
fix: Delete the one-off patch script, once you have checked that its edit is in the target file.
severity: medium
confidence: high
supports: REFACTOR
roles: [source, test]
report: once-per-file
not-paths:
  - "*[Bb]uild*"
  - "*[Vv]ersion*"
  - "*[Rr]elease*"
  - "*[Gg]enerat*"
  - "*[Ii]nstall*"
  - "*[Ss]etup*"
  - "*codemod*"
  - "*.config.*"
  - "*.test.*"
  - "*.spec.*"
  - tests/
skip-archives: true
match:
  # It reads and writes a source file that it names...
  - languages: python
    regex: '\bopen\(r?["''][^"''\n*]*\w\.(?:py|[jt]sx?|vue)["''],\s*["'']w'
    in: code
    where:
      file:
        - '\.replace\(|\bre\.subn?\(|lines\b|\.(?:find|index|split)\('  # It edits what it read.
        - '\bopen\(r?["''][^"''\n*]*\w\.(?:py|[jt]sx?|vue)["''](?:\)|,\s*(?:["'']r|encoding))'
    unless:
      file: &tools |
        write\(json\.dumps|argparse|sys\.argv|process\.argv|(?i:version)_*\s*=|node_modules|site-packages
        |\bcreateServer\(|=\s*(?:express|Flask|FastAPI)\(|\.serve_forever\(
  # ...or has its path in a variable.
  - languages: python
    regex: '^\s*\w+\s*=\s*(?:Path\()?r?["''][^"''\n*]*\w\.(?:py|[jt]sx?|vue|go|rs|java|kt|swift|dart|cs|cpp|php|rb)["'']'
    where:
      file:
        - '\.read(?:lines|_text)?\('
        - '\b(?:content|text|code|src|source|data|s|c)\w*\s*=\s*(?:\w+\.replace|re\.subn?)\(|\blines\[.*\]\s*=[^=]|lines\.insert\(|read_text\(\)\.replace\('
        - 'open\([^\n]*["'']w["'']|\.write_text\('
    unless:
      file: *tools
  - languages: [javascript, typescript]
    regex: |
      ^(?:const|let|var)\s+\w+\s*=\s*(?:(?:fs\.)?readFileSync\(|path\.(?:join|resolve)\([^\n]*?)?["'][^"'\n*]*\w\.(?:[jt]sx?|vue|svelte|py)["']
    where:
      file: ['readFileSync\(', '[=,]\s*\w+\.replace(?:All)?\(|lines\.splice\(', 'writeFileSync\(']
    unless:
      file: [*tools, '\b(?:dist|build)\b', '^import .* from ["'']\.|^const .*= require\(["'']\.']  # A tool has modules.
  - languages: [ruby, php]
    regex: '\b(?:File\.write|file_put_contents)\(["''][^"''\n*$#]*\w\.(?:rb|php)["'']'
    in: code
    where:
      file: ['(?:File\.read|file_get_contents)\(["''][^"''\n]*\.(?:rb|php)["'']', '\.g?sub!?\(|_replace\(']
  - languages: shell
    regex: '^\s*sed -i\b.* ["'']?[\w./-]+\.(?:py|[jt]sx?|vue|go|rs|java|kt|swift|dart|cs|cpp|php|rb)["'']?$'
    in: code
    unless:
      line: '\$|(?i:version)'
examples:
  match:
    - fix_indent.py: |
        with open("bot/main.py") as file:
            content = file.read()
        content = content.replace("def  start", "def start")
        with open("bot/main.py", "w") as file: <<here>>
            file.write(content)
    - rename.py: |
        path = Path("src/App.tsx") <<here>>
        text = path.read_text()
        text = text.replace("<Old />", "<New />")
        path.write_text(text)
    - patch.cjs: |
        const fs = require("fs");
        let code = fs.readFileSync("src/App.tsx", "utf8"); <<here>>
        code = code.replace("<Old />", "<New />");
        fs.writeFileSync("src/App.tsx", code);
    - fix.sh: sed -i 's/colour/color/' src/app.py
    - fix.rb: File.write("app/user.rb", File.read("app/user.rb").gsub("colour", "color"))
    - fix.php: <?php file_put_contents("a.php", str_replace("a", "b", file_get_contents("a.php")));
  no-match:
    - tune.mjs: |
        import { improve } from "./improve.mjs";
        let code = readFileSync("src/prompt.ts", "utf8");
        code = code.replace(/PROMPT = .*/, improve);
        writeFileSync("src/prompt.ts", code);
    - tidy.py: |
        with open("notes.txt") as file:
            content = file.read()
        content = content.replace("teh", "the")
        with open("notes.txt", "w") as file:
            file.write(content)
    - bump_version.py: |
        path = Path("shop/__init__.py")
        text = path.read_text()
        text = text.replace("1.0", "1.1")
        path.write_text(text)
    - deploy.sh: sed -i "s/HOST/$HOST/" src/settings.py
    - server.js: |
        const STATE = path.join(__dirname, "state.js");
        http.createServer((request) => {
          const saved = fs.readFileSync(STATE, "utf8");
          fs.writeFileSync(STATE, saved.replace(/done = .*/, request.url));
        });
    - grow.py: |
        before = open("grow.py").read()
        open("grow.py", "w").write(before + "print(1)")
