id: source-patcher
summary: A script that exists to rewrite another source file
message: "{name} edits another source file by search and replace."
why: It is left from an edit that was too hard to make directly, and a second run may corrupt its target.
fix: Check that the edit is in the target file, and delete the script.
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
match:
  - &patch
    languages: python
    regex: |
      ^(?:\s*with\s+open\(|(?:\s*\w+\s*=\s*)(?:Path\(|open\()?)r?["'][^"'\n*]*\w\.(?:py|[jt]sx?|vue|go|rs|java|kt|swift|dart|cs|cpp|php|rb)["']
    where:
      file:
        - '\.read(?:lines|_text)?\('
        - '\b(?:content|text|code|src|source|data|s|c)\w*\s*=\s*(?:\w+\.replace|re\.subn?)\(|\blines\[.*\]\s*=[^=]|lines\.insert\('
        - 'open\([^\n]*["'']w["'']|\.write_text\('
    unless:
      file: &tools 'argparse|sys\.argv|process\.argv|^class\s|(?i:version)\s*=|node_modules|site-packages'
  - languages: [javascript, typescript]
    regex: |
      ^(?:const|let|var)\s+\w+\s*=\s*(?:(?:fs\.)?readFileSync\(|path\.(?:join|resolve)\([^\n]*?)?["'][^"'\n*]*\w\.(?:[jt]sx?|vue|svelte|py)["']
    where:
      file: ['readFileSync\(', '=\s*\w+\.replace(?:All)?\(|lines\.splice\(', 'writeFileSync\(']
    unless:
      file: [*tools, '\b(?:dist|build)\b']
examples:
  match:
    - fix_indent.py: |
        with open("bot/main.py") as file: <<here>>
            content = file.read()
        content = content.replace("def  start", "def start")
        with open("bot/main.py", "w") as file: <<here>>
            file.write(content)
    - patch.cjs: |
        const fs = require("fs");
        let code = fs.readFileSync("src/App.tsx", "utf8"); <<here>>
        code = code.replace("<Old />", "<New />");
        fs.writeFileSync("src/App.tsx", code);
  no-match:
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
