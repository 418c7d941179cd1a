id: shell-injection
summary: A shell command is built from outside input
message: "{name} builds a shell command from a value that comes from outside."
why: A space in that value breaks the command, and a semicolon in it runs another.
fix: Run the program directly, with its arguments as a list and no shell.
severity: high
confidence: medium
opposes: SHIP
report: once-per-file
not-paths: [scripts/, tools/, "*[Bb]uild*", "*[Ss]etup*", "*[Ii]nstall*"]
match:
  # Any value, in a file that serves requests or chat messages.
  - regex: |
      \b(?:os\.(?:system|popen)\(\s*(?:f["'][^\n]*\{|["'][^\n]*["']\s*[+%]\s*\w)
        |subprocess\.\w+\(\s*(?:f["'][^\n]*\{|["'][^\n]*["']\s*[+%]\s*\w)[^\n]*shell\s*=\s*True
        |exec(?:Sync|Async|Promise)?\(\s*`[^`]*\$\{
        |exec\.Command\("(?:ba)?sh",\s*"-c",\s*(?:fmt\.Sprintf|"[^"]*"\s*\+)
        |getRuntime\(\)\.exec\("[^"]*"\s*\+
        |system\("[^"]*#\{)[^\n]*
    in: code
    where:
      file: '\breq(?:uest)?\.(?:body|query|params|args|form|json|files)\b|\.FormValue\(|URL\.Query\(|getParameter\(|@RequestParam|\bparams\[:|\bmessage\.(?:content|text)\b'
    unless:
      text: '(?i)quote|escape|\b(?:select|insert|update|delete|create|pragma|alter)\s'
  - regex: '\b(?:shell_exec|exec|system|passthru|popen)\([^;\n]*\$_(?:GET|POST|REQUEST|COOKIE)\b'
    in: code
    languages: php
    unless:
      text: escapeshell
examples:
  match:
    - app.py: |
        def ping():
            host = request.args["host"]
            os.system(f"ping -c 1 {host}") <<here>>
    - server.js: |
        app.post("/clone", (req, res) => exec(`git clone ${req.body.url}`));
    - main.go: |
        package main
        func ping(r *http.Request) { exec.Command("sh", "-c", "ping "+r.FormValue("host")) }
    - Ping.java: |
        class Ping { void get() { Runtime.getRuntime().exec("ping " + r.getParameter("host")); } }
    - ping.rb: |
        system("ping #{params[:host]}")
    - ping.php: |
        <?php echo shell_exec("ping " . $_GET["host"]);
  no-match:
    - app.py: |
        host = request.args["host"]
        subprocess.run(["ping", "-c", "1", host])
        os.system(f"ping {shlex.quote(host)}")
    - cli.py: os.system(f"open {report}")
    - ping.php: |
        <?php echo shell_exec("ping " . escapeshellarg($_GET["host"]));
