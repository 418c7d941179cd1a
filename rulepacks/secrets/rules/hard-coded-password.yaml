id: hard-coded-password
summary: A password that is written out
message: What looks like a real password is in {name}.
why: Whoever reads the repository can log in with it, here and wherever else it is used.
fix: Change the password, and read the new one from the environment.
severity: high
confidence: medium
opposes: SHIP
roles: [source, data, scaffold]
not-paths:
  - "[Tt]est*/"
  - "__tests__/"
  - "spec/"
  - "e2e/"
  - "cypress/"
  - "*[Ff]ixture*"
  - "*[Mm]ock*"
  - "*[Ss]eed*"
  - "*[Ff]actor[yi]*"
  - "*[Ee]xample*"
  - "*[Ss]ample*"
  - "!**/com/example/**"  # The package that Java and Android projects start in.
  - "*.template"
  - "*[.-]test*"
  - "locales/"
  - "i18n/"
  - "l10n/"
  - "lang/"
  - "translations/"
  - "*.arb"
  - "*.stories.*"
  - "*vendored*/"
  - "third[_-]party/"
  - ".devcontainer/"
  - "*[Dd]emo*"
  - "ProjectSettings/"  # Unity writes defaults there.
match:
  # A variable or a setting of its own.
  - secret: &quoted |
      (?:(?i:pass(?:w(?:or)?d|phrase)|pwd|senha|psk)|(?:\b|_)(?:pass|PASS|pw|PW)|[a-z]Pass)
      (?:\\?["']\]?\)?)?[ \t]*(?::[ \t]*[\w&]+\??[ \t]*=|\[\][ ]?=|:=|=>|[:=]|[!=]==?|\|\||\?\?|value=|,|[ ])
      [ \t]*[br@]?\\?["'](?P<secret>[^\s"'\\]{6,}|[a-z]{4}[ ][a-z]{4}[ ][a-z]{4}[ ][a-z]{4})\\?["']
    looks: password
    where:
      lead: |
        (?:^[ \t/#]*(?:[\w$@.:*\[\]]+[ \t]+){0,5}[\w$@.*\[\]'">-]+[ \t]*(?::?=|[ ])|(?:\A|[^,{\s][ \t]*\r?\n)[ \t]*[\w.-]+:
        |(?:PASS(?:WORD)?|(?i:(?:mail|smtp|wifi|db|ftp|ssh)_?pass\w*))["']?\)?[ ]?(?:[:=,]|\|\||\?\?)|value=)[ \t]*[br@]?\\?["']\z
    unless: &not-real
      words: '\b(?:hash(?:ed)?|encrypted|example|sample|mock|fake|dummy|test|demo|invalid|wrong|weak|confirm|render|by|label|error)\b'
      before: '(?i)placeholder|\?[ ]*["'']\z'
      secret:
        - '\A[+.,;:)\]}]|[+,(\[]\z'  # Code between two strings.
        - &words |  # A constant's own name, an action type, a validation rule, a selector or a format.
          (?i:passphrase|passwd|[_/.-](?:pass|pwd)\b)|\A@@[\w-]+/|\A(?:[\w-]+/)?[A-Z]{2,}\d?(?:_[A-Z]{2,}\d?)+\z|\A/?[a-z]+(?:/[a-z][a-z\d-]+)+\z
          |\b(?:required|nullable|sometimes|confirmed)[|,]|\|(?:required|string)\b|\b(?:min|max|between|size)(?:_?[Ll]ength)?[:=(\[]\d
          |\A[#][a-z]+(?:[_-][a-z]+|[A-Z][a-z]+)+\z|\Ainput[\[#.]|\A//\w+\[|\A(?i:n?varchar)\(|\A(?:&[#]?\w+;)+\z|\A%[A-Z]?\{
      text: '\Apassword["'']?[ ]?(?::|=>)[ ]?["''](?:[0-9a-f]{32}|[0-9a-f]{40}|[0-9a-f]{64})["'']'  # A record's digest.
      file: '(?is)\A\s*\[(?:.*"(?:f|first|full)_?name".*"password"){2}'  # A list of made-up people.
      server: &local '\A(?:localhost|127\.|0\.0\.0\.0|\.|\(local|desktop-|host\.docker)|sqlexpress|\A[\w-]*(?:db|database|postgres(?:ql)?|sql|sqlserver|mongo|redis|rabbitmq)(?:[_-]\w+)?\z'
      lead: |  # What a container's image is started with.
        \b(?:POSTGRES|(?:MYSQL|MARIADB|MINIO|MONGO_INITDB)_ROOT|MYSQL|MARIADB|(?:MSSQL_)?SA|RABBITMQ_DEFAULT|PGADMIN_DEFAULT
        |GF_SECURITY_ADMIN|KEYCLOAK_ADMIN|DOCKER_INFLUXDB_INIT)_PASS(?:WORD)?\W+\z
  # A field or an argument is mostly a made-up user's, unless it is for a server elsewhere, opens a connection or is generated.
  - secret: *quoted
    looks: password
    where: &remote
      server: '\A(?:[\w-]+\.)+[a-z]{2,}\z|\A\d+(?:\.\d+){3}\z|\A(?:gmail|hotmail|outlook\w*|yahoo|zoho|sendgrid|mailgun)\z'
    unless:
      <<: *not-real
      server: &not-remote [*local, 'example|your|\.(?:local|test)\z']
      lead: []
  - secret: *quoted  # Among a connection's settings, hex is no digest.
    looks: key
    where:
      <<: *remote
      near: ['\bhost(?:name)?["'']? ?(?::|=>)', '\b(?:database|db_?name|port)["'']? ?(?::|=>)']
    unless:
      <<: *not-real
      server: *not-remote
      text: []
  - secret: *quoted
    looks: password
    where:
      lead: '(?i)(?:(?:connect\w*|pool)\([^()]*(?:host|server)|(?:transport|client|log_?in|sign_?in\w*|authenticate)\()[^()]*\z'
    unless:
      <<: *not-real
      near: '@(?:example|test|demo)\.'
  - secret: *quoted
    looks: key
    unless: *not-real
  # Without quotes: .env, YAML, properties, shell and connection strings.
  - secret: |
      (?:PASS(?:WORD)?=|PWD=|_PW=|[;&?][ ]?(?i:password|pwd)=|user=\S+[ ]password=|login[ ]\S+\s+password[ ]|--password[= ]|[Pp]assword>)
      (?P<secret>[^\s"'`\\;<>(){}$,&][^\s"'`\\;<>(){},]{5,})(?:[\s"'`;<]|\z)
    looks: password
    unless:
      <<: *not-real
      secret: [*words, '\A[A-Za-z]+(?:[._][A-Za-z]+\d?)+\z|\A[^&]{0,5}&|%[sd]']
  - secret: &setting |
      ^[ \t-]*[\w.-]*(?i:password|passwd|passphrase|[_.]pass)[ ]*[:=][ ]*
      (?P<secret>[^\s"'`\\;<>(){}\[$,&*!][^\s"'`\\;<>(){}\[,]{5,}|[a-z]{4}[ ][a-z]{4}[ ][a-z]{4}[ ][a-z]{4})[ ]*(?:[ ]#.*)?\r?$
    looks: password
    unless:
      <<: *not-real
      secret: &not-code
        - *words
        - '\A[A-Za-z_]+(?:(?:\.|::)\w+)+\z|\A\w*(?i:pass|pwd|str)\w*\z|\A(?:[a-z]{1,15}|[a-z]{17,})\z'  # A name or a type in code.
  - secret: *setting  # An image's variable too, if it is used for a server elsewhere.
    looks: password
    where: *remote
    unless:
      secret: *not-code
      server: *not-remote
  - secret: *setting  # A build's signing passphrase may be plain words, which elsewhere would be a name in code.
    looks: password
    where:
      text: '\A(?i:[\w.]*(?:signing|gpg|gnupg|store|key)[._]?pass(?:word|phrase))=[a-z]+\s*\z'
    unless:
      secret: '(?i)pass|pwd|store|sign'
  - secret: |  # The default of a Terraform variable.
      \bvariable[ ]"[\w-]*(?i:password|_pass)"\s*\{[^{}]*?\bdefault\s*=\s*"(?P<secret>[^\s"\\]{6,})"
    looks: password
    unless: *not-real
  # Typed into a form, or given to a login.
  - secret: |
      (?:(?:fill|type|put)\(["'][^"'\n]*[Pp]assword["'],|(?i:pass(?:word)?)["']?\)?\.(?:send_?[Kk]eys|fill|type)\(
      |(?:[Ss]et|[Ww]ith)Password\(|(?i:identified[ ]by))
      [ ]?["'](?P<secret>[^\s"'\\]{6,})["']
    looks: password
    unless: *not-real
  - secret: |
      (?:(?i:log_?in|sign_?in\w*|authenticate|Authentication|Credentials?|BasicAuth|getConnection|mysqli?(?:_connect)?|new[ ](?:PDO|Sequelize)|yagmail\.SMTP|WiFi\.begin)|auth=)
      \((?:(?:"[^"\n]*"|'[^'\n]*'|[\w.$]+),[ ]?){1,2}["'](?P<secret>[^\s"'\\]{6,}|[a-z]{4}[ ][a-z]{4}[ ][a-z]{4}[ ][a-z]{4})["'](?:\)|\.|,[ ]?(?:["'][\w-]+["']|\$\w+)\)|,[ ]?\{[^{}]*)
    looks: password
    unless:
      text: '@(?:example|test|demo)\.|localhost|127\.0\.0\.1|sqlite'
  - secret: '(?i:nickserv[ :]+|[!/]|\bns )(?i:identify) (?:[\w-]+ )?(?P<secret>[^\s"''`\\]{6,})(?:["''`\\]|\r?$)'  # On IRC.
    looks: password
    unless:  # Prose: a choice of words, or an aside.
      line: '(?i)\w\w/identify '
      secret: '\A\(.*\)[.,;:]?\z'
  # On a command line, or in an address.
  - secret: |
      (?:mysql\w*(?:[ ][^\s"']+)*?[ ]-p|sshpass[ ]-p[ ]?|(?:curl(?:[ ].*?)??|[ ]\\\n)[ ]+(?:-\w+[ ](?:[A-Z]+[ ])?)*(?:-u|--user)[ ]["']?[\w.@-]+:)
      ["']?(?P<secret>[^\s"'`\\$][^\s"'`\\]{5,})
    looks: password
    unless:
      line: &here 'localhost|127\.0\.0\.1|docker[ -]'
  - secret: ' (?:-d|--data(?:-\w+)?) ["''](?:[^\s"'']*&)?password=(?P<secret>[^\s"''`\\&$]{6,})[&"'']'
    looks: password
    unless:
      line: *here
  - secret: '\w:(?P<secret>[^\s"''`\\:]{6,})@tcp\((?P<host>[\w.-]*)'
    looks: password
    unless:
      host: *local
  - secret: '\b(?:https?|s?ftp|smtps?|imaps?|ssh|rtsp|socks5h?)://[\w.%+-]+:(?P<secret>[^\s/"''`<>(){}\\]{6,})@(?P<host>[\w-]+(?:\.[\w-]+)+)'
    looks: password
    unless:
      host: '(?i)^127\.|example|your|sentry'
examples:
  match:
    - mail.py: |
        server.login("ada@mail.invalid", "<<random 12>>7") <<here>>
        connect(host=HOST, user="ada", password="Marmalade#<<random 2 digits>>") <<here>>
        SMTP = os.getenv("SMTP_PASSWORD", "<<random 12>>7") <<here>>
        PROXY = "http://ada:<<random 12>>7@proxy.invalid:8080" <<here>>
    - .env: password = '<<random 12>>7'
    - .env: DB_PASSWORD=<<random 12>>7
    - appsettings.json: '{"Shop": "Server=db.invalid;User Id=sa;Password=<<random 12>>7;"}'
    - application.properties: spring.datasource.password=<<random 12>>7
    - bot.py: send("PRIVMSG NickServ :IDENTIFY <<random 12>>7")
    - chat.log: <ada> !identify <<random 12>>7
    - backup.sh: mysqldump -u root -p<<random 12>>7 shop
    - db.go: 'var dsn = "shop:<<random 12>>7@tcp(db.invalid:3306)/shop"'
    - scrape.py: page.fill("#password", "<<random 12>>7")
    - package.json: '{"scripts": {"db": "PGPASSWORD=<<random 12>>7 psql"}}'
    - api.pl: |
        # curl -X POST -d 'scope=read' --user 'shop:<<random 24>>7' https://api.invalid/token <<here>>
        # curl -d 'name=ada&password=Fig,<<random 8>>7' https://api.invalid/token <<here>>
    - .env: |
        POSTGRES_HOST=shop.hosting.cloud
        POSTGRES_PASSWORD=<<random 20>>7 <<here>>
    - .env: |
        APP_URL=http://localhost
        DB_HOST=db.hosting.invalid
        DB_PASSWORD=<<random 20>>7 <<here>>
    - compose.yaml: 'SMTP_PASSWORD: <<random 12>>7'
    - mail.js: |
        const database = "mongodb://localhost/shop";
        const options = { service: "gmail", auth: { user: ada, pass: "Marmalade#<<random 2 digits>>" } }; <<here>>
    - .env: |
        DB_HOST=localhost
        MAIL_PASSWORD=Fig#<<random 6 digits>> <<here>>
    - me.json: '{"firstName": "Ada", "password": "<<random 20>>7"}'
    - config.yml: 'password: "Marmalade#<<random 2 digits>>"'
    - sketch.ino: const char* password = "Marmalade#<<random 2 digits>>";
    - copy.py: ssh.connect("203.0.113.9", username="ada", password="Marmalade#<<random 2 digits>>")
    - mail.py: yagmail.SMTP("ada@mail.invalid", "<<random 12>>7")
    - db.js: 'new Sequelize("shop", "ada", "<<random 12>>7", { host: "db.hosting.invalid" });'
    - .env: DB_PW=<<random 12>>7
    - shop.ini: password   = <<random 12>>7
    - gradle.properties: signing.password=figorchardbeyondthemill
    - db.js: 'const pool = { host: "db.hosting.cloud", port: 5432, password: "<<random 64 hex>>" };'
    - .env: |
        MAIL_PASSWORD=Fig<<random 1 digits>>98765432 <<here>>
        SHOP_PASSWORD=98765432<<random 1 digits>>Plum! <<here>>
    - notify.sh: PASSWORD="%7K2w58<<random 1 digits>>!"
    - Mail.cs: smtp.Credentials = new NetworkCredential("ada@mail.invalid", "5820739<<random 2 digits>>k");
    - db.py: DB_PASSWORD = "Kq7<<random 8 hex>>Zw_xxx"
    - wifi.py: WIFI_PASSWORD = "98765432<<random 1 digits>>7"
    - variables.tf: |
        variable "db_password" {
          sensitive = true
          default   = "<<random 12>>7" <<here>>
        }
    - .teamcity/settings.kts: password = "<<random 12>>7"
  no-match:
    - Mail.cs: smtp.Credentials = new NetworkCredential("ada@mail.invalid", "a12345689");
    - fields.js: |
        const password1 = "#input1";
        const password2 = "confirmField2";
    - variables.tf: |
        variable "db_password" {}
        variable "size" { default = "db4large" }
    - .teamcity/settings.kts: password = "credentialsJSON:<<random 8 hex>>-<<random 4 hex>>-<<random 4 hex>>-<<random 4 hex>>-<<random 12 hex>>"
    - .env: |
        MAIL_PASSWORD=9876543210
        SHOP_PASSWORD=Aa@123456
        BANK_PASSWORD=Aa@11111
    - gradle.properties: signing.password=thepassphraseofthekeyring
    - db.js: 'const pool = { host: "localhost", port: 5432, password: "<<random 64 hex>>" };'
    - prompt.zsh: local pwd='%{$fg_bold[cyan]%}%2~%{$reset_color%}'
    - copy.py: ssh.connect("127.0.0.1", username="ada", password="Marmalade#<<random 2 digits>>")
    - db.js: 'new Sequelize("shop", "ada", "<<random 12>>7", { host: "localhost" });'
    - people.json: |
        [
          {
            "firstName": "Ada",
            "password": "<<random 20>>7"
          },
          { "firstName": "Bo", "password": "<<random 20>>7" }
        ]
    - board.ini: |
        ; The power/identify lamp PIN27a
        ; Type /identify lamp (PIN27a).
    - help.py: say("Type /msg NickServ identify <password> first")
    - scan.cpp: 'case AUTH_WPA2_PSK: label = "WPA_WPA2_PSK"; break;'
    - users.js: 'const users = [{ email: "ada@shop.invalid", password: "Marmalade#<<random 2 digits>>" }];'
    - application.properties: |
        spring.datasource.url=jdbc:postgresql://localhost:5432/shop
        spring.datasource.password=<<random 12>>7
    - settings.py: |
        DATABASE = {
            "PASSWORD": os.getenv("DB_PASSWORD", "Marmalade#<<random 2 digits>>"),
            "HOST": os.getenv("DB_HOST", "127.0.0.1"),
        }
    - appsettings.json: '{"Shop": "Server=localhost;User Id=sa;Password=<<random 12>>7;"}'
    - db.py: connect(dbname="shop", password="Marmalade#<<random 2 digits>>")
    - actions.js: |
        const ASK_DISK_PASSPHRASE = "@@shop/ASK_DISK_PASSPHRASE";
        const fields = { password: "#login-field" };
        const user = { password: "<<random 32 hex>>" };
    - Login.php: "$rules = ['password' => 'required|min:8'];"
    - lang/nl.json: '{"password": "toegangs<<random 5 lower>>"}'
    - compose.yaml: 'MYSQL_ROOT_PASSWORD: <<random 20>>7'
    - .env: |
        REDIS_HOST=localhost
        REDIS_PASSWORD=<<random 20>>7
    - login.js: |
        const admin = { password: "Admin@123" };
        const labels = { password: "Passwort", pass: "Bestanden" };
        const PASSWORD = "password123";
        const query = "password="+value1+"&next=1";
        const stored = { password: "$2b$10$<<random 53>>" };
        login("ada@example.com", "Marmalade#<<random 2 digits>>");
    - form.py: |
        password = password1
        fields = ["password1", "password2"]
    - compose.yaml: 'POSTGRES_PASSWORD: postgres'
    - prisma/seed.js: 'create({ password: "Marmalade#<<random 2 digits>>" });'
