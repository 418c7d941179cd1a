id: home-path
summary: The code depends on a path in one person's home folder
message: The code names a path in one person's home folder, which other machines do not have.
why: It fails for anyone else, and for its owner on a new machine. It also gives away a user name.
fix: Replace the path into one home folder. Take it from an argument or a setting, or build it from the home or project folder.
severity: medium
confidence: medium
opposes: SHIP
report: once
not-paths: [
  "*.ipynb", "*.html", "*[Mm]ock*", "*.stories.*", ".*",
  examples/, tools/, scratch/, tmp/, experiments/, artifacts/,
]
skip-archives: true
match:
  regex: |
    ["'`](?:/Users/|/home/|(?:/mnt/[a-z]/|[A-Za-z]:[\\/]{1,2})Users[\\/]{1,2})
      (?P<user>[A-Za-z][\w.-]+(?: [A-Z]\w+)?)[\\/]{1,2}[\w.]
  not-inside: comment
  unless:
    # Stand-ins, the accounts of images, hosts and services, and the parts of a site.
    user: |
      (?i)\A(?:user\w*|your.*|my\w*|you|me|name|foo|bar|test\w*|example|demo|some\w+|x+|dev\w*
        |alice|bob|john\w*|jane\w*|shared|public|default|all users|guest|admin\w*|root|www\S*|site
        |pi|deck|ubuntu|ec2-user|vagrant|runner|node|app\w*|jovyan|linuxbrew|git|docker|container
        |deploy\w*|vscode|coder|sandbox|agent|claude|steam|jenkins|airflow|web_user|pyodide
        |logs?|data|backups?|te?mp|cache|files|uploads?|downloads?|media|storage|share|projects?
        |web|html|ftp|servers?|services?|games?|scripts?|bin|config|build|work(?:space|dir)?
        |postgres|mysql|oracle|hadoop|nginx|tomcat|minecraft
        |dashboard|account|profile|settings|feed|search|index|edit|details|create|delete|banners?|images?|img|icons?|assets)\z
    line: |
      (?i)placeholder|example|e\.g|help\s*=|hint|print|echo|log\w*[.(]|assert|href|\bto=|route|navigate|redirect
      |/home/[\w/-]*/:\w|<\w[^<>]*\ssrc=|\b(?:path|url|link)"?:\s*["'`]/home(?:/[\w-]+){2,3}["'`]
      |(?:\b(?:fetch|go)|\.(?:get|post|push\w*|replace|starts_?with|includes))\(\s*["'`]/
examples:
  match:
    - sort.py: |
        parser.add_argument("--photos", default="/Users/marta/Pictures") <<here>>
    - store.js: |
        const folder = process.env.DATA || "C:\\Users\\marta\\data"; <<here>>
    - backup.sh: |
        SOURCE="/home/marta/notes" <<here>>
    - photos.py: |
        DATA = "/home/marta/photos" <<here>>
        def sort(src="/home/marta/photos/raw"): ... <<here>>
        show("/home/marta/cat.png") <<here>>
    - photos.js: |
        const photos = "/home/marta/photos"; <<here>>
        const store = { path: "/home/marta/shop.db" }; <<here>>
  no-match:
    - sort.py: |
        # It was "/Users/marta/Pictures".
        PHOTOS = Path.home() / "Pictures"
        SAMPLE = "/Users/yourname/Pictures"
        FOLDERS = ["/home/logs/today.txt", "/home/backups/shop", "/home/postgres/dump"]
        DEVICE = "/home/pi/photos"
        ask("Folder", placeholder="/home/marta/photos")
      pages.js: |
        const pages = [{ path: "/home/orders/open/:number" }, { path: "/home/account/profile" }];
        const edit = "/Users/Edit/5";
        const hero = "/home/banner/hero.png";
        const menu = [{ url: "/home/orders/late" }];
        const logo = <img src="/home/partners/mill.png" />;
        fetch("/home/stats/today");
      server.js: app.get("/home/feed/latest", show);
