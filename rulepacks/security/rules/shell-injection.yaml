id: shell-injection
summary: A shell command is built by pasting a value into a string
message: "{name} pastes a value into the text of a shell command."
why: A space in that value breaks the command, and a semicolon in it runs another.
fix: Run the program directly, with its arguments as a list and no shell.
severity: high
confidence: medium
opposes: SHIP
report: once-per-file
not-paths: [scripts/, tools/, "*[Bb]uild*", "*[Ss]etup*", "*[Ii]nstall*"]
skip-archives: true
match:
  # Any value, in a file that takes requests or chat messages...
  - &built
    regex: |
      \b(?:os\.(?:system|popen)\(\s*(?:f["'][^\n]*\{|["'][^\n]*["']\s*[+%]\s*\w)
        |subprocess\.\w+\(\s*(?:f["'][^\n]*\{|["'][^\n]*["']\s*[+%]\s*\w|request\.)[^\n]*shell\s*=\s*True
        |exec(?:Sync|Async|Promise)?\(\s*(?:`[^`]*\$\{|["'][^"'\n]*["']\s*\+\s*\w|req\.(?:body|query|params))
        |exec\.Command\("(?:ba)?sh",\s*"-c",\s*(?:fmt\.Sprintf|"[^"]*"\s*\+)
        |Command::new\("(?:ba)?sh"\)\s*\.arg\("-c"\)\s*\.arg\(&?format!
        |getRuntime\(\)\.exec\("[^"]*"\s*\+
        |Process\.Start\("(?:cmd(?:\.exe)?|(?:/bin/)?(?:ba)?sh)",\s*(?:\$"|"[^"]*"\s*\+)
        |(?:system|shell_exec|passthru)\("[^"]*(?:#\{|"\s*\.\s*\$|\$[a-z]))
    in: code
    where:
      file: &takes-input '\breq(?:uest)?\.(?:body|query|params|args|form|json|files)\b|\.FormValue\(|URL\.Query\(|getParameter\(|@RequestParam|\bparams\[:|\bmessage\.(?:content|text)\b|\$_(?:GET|POST|REQUEST)\b'
    unless:
      line: '(?i)quote|escape|\A[^{]*(?:\{int\([^{+%]*)+\z|(?:/[gimsuy]*|\bdb|regexp?|pattern)\.exec\(|["''`](?:which|where|command -v)\s|(?-i:\{[A-Z_]+\})|\A[^{]*\{(?:pid|port)\}[^{]*(?:\z|=>|function)|__dirname|["'']\s*[%+]\s*self\.\w+\)|\b(?:select|insert|update|delete|create|pragma|alter)\s'
  # ...or in a function that is handed one.
  - <<: *built
    where: {}
    inside: &handed-a-value
      node: [function, lambda]
      where:
        header: '\([^)]'
      # A helper that only its own file can call is mostly handed constants.
      unless:
        header: '\(self\)'
        line: '^(?:async )?function |^\s*private '
        name: '(?i)install|setup|build'
  # A call that runs over several lines, or a command that is built a few lines before it runs.
  - &apart
    regex: |
      \bsubprocess\.\w+\(\s*(?:f["'][^\n]*\{|["'][^\n]*["']\.format\()[^\n]*(?:\n[^\n()]*){0,6}?shell\s*=\s*True
      |\b\w*(?:cmd|command)\s*\+?=\s*\(?\s*(?:f["'][^\n]*\{|["'][^\n]*["'](?:\.format\(|\s*[+%]\s*[\w(]))
        (?:[^\n]*\n){1,12}?[^\n#]*\b(?:os\.(?:system|popen)\(\w*(?:cmd|command)\)
          |create_subprocess_shell\(\s*\w*(?:cmd|command)\b
          |subprocess\.\w+\(\s*\w*(?:cmd|command),[^()]*shell\s*=\s*True)
    in: code
    languages: python
    where:
      file: *takes-input
    unless:
      text: '(?i)quote|escape|\A[^{]*(?:\{int\([^{+%]*)+\z|\n\s*def |["''](?:which|where|command -v)\s'
      line: '\A[^{]*(?:\{(?:[A-Z_]+|sys\.executable)\}[^{]*)+\z'
  - <<: *apart
    where: {}
    inside: *handed-a-value
  - regex: '`[^`\n]*#\{params\['
    languages: ruby
    not-inside: comment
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
    - net.py: |
        def ping(host):
            subprocess.run(f"ping {host}", shell=True) <<here>>
    - count.py: |
        def ping(host, count):
            os.system(f"ping -c {int(count)} {host}") <<here>>
            os.system(f"ping -c {int(count)} " + host) <<here>>
            command = f"ping -c {int(count)}" <<here>>
            command += f" {host}"
            os.system(command)
    - convert.py: |
        def convert(source):
            command = f"ffmpeg -i {source} out.mp3" <<here>>
            print("Converting")
            subprocess.run(command, check=True, shell=True)
    - fetch.py: |
        def fetch(address):
            return subprocess.run( <<here>>
                "curl {}".format(address),
                capture_output=True,
                shell=True,
            )
    - list.js: app.get("/", (req, res) => exec("ls " + req.query.folder));
    - net.rs: |
        fn ping(host: &str) { Command::new("sh").arg("-c").arg(format!("ping {host}")); }
    - Net.cs: class Net { void Ping(string host) { Process.Start("cmd.exe", "/c ping " + host); } }
    - net.rb: |
        `ping #{params[:host]}`
    - net.php: <?php $host = $_GET["host"]; system("ping " . $host);
  no-match:
    - match.js: app.get("/", (req, res) => /^a/.exec(`${req.query.word}!`));
    - wait.py: |
        def wait(seconds):
            os.system(f"sleep {int(seconds)}")
            command = f"sleep {int(seconds)}"
            os.system(command)
    - play.py: |
        def play(self, message):
            os.system("start %s" % self.sound_file)
    - stop.py: |
        def stop(pid):
            os.system(f"kill {pid}")
    - app.py: |
        host = request.args["host"]
        subprocess.run(["ping", "-c", "1", host])
        os.system(f"ping {shlex.quote(host)}")
    - convert.py: |
        def convert(source):
            command = f"ffmpeg -i {shlex.quote(source)} out.mp3"
            subprocess.run(command, shell=True)
        def describe(source):
            command = f"file {source}"
            return command
        def run(command):
            subprocess.run(command, shell=True)
    - status.ts: "function status(name: string) { return execSync(`docker ps ${name}`); }"
    - tool.py: os.system(f"open {sys.argv[1]}")
    - cli.py: os.system(f"open {report}")
    - ping.php: |
        <?php echo shell_exec("ping " . escapeshellarg($_GET["host"]));
    - find.js: |
        function has(tool) { return execSync(`which ${tool}`); }
        function start(port) { return execSync(`${SERVER} --quiet`); }
