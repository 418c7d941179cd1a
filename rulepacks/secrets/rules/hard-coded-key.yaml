id: hard-coded-key
summary: A generated value that is named or used as a key
message: What looks like a real key or token is in {name}.
why: Whoever reads the repository can use the account that it belongs to.
fix: Revoke the key with its service, or replace it if you made it yourself, and read its successor from the environment.
severity: high
confidence: medium
opposes: SHIP
roles: [source, docs, data, scaffold]
not-paths: [
  testdata/, "[Tt]est [Dd]ata/", "test_*/", ".env.test*", "*.stories.*", "**/config/dev.*", "**/config/test.*",
  "*fixtures*/", "*mocks*/", "*cassettes/", "__snapshots__/", seeds/, seeders/, .devcontainer/, .coveralls.yml, "*codecov.y*ml",
  locales/, i18n/, l10n/, translations/, "*.po", "*.arb", "*.xlf", "*.css", "*.scss", "*.less",
  "*vendored*/", "third[_-]party/", "llms*.txt",  # Other people's text.
]
match:
  # Its name says secret. Any punctuation, and one word such as a type, may come between.
  - secret: &quoted |
      (?i:secret|token|key|credential|auth|api|app_?id|cookie|_pat)[\w.-]*[^\w\n]{0,12}?(?:[\w.:]+[^\w\n]{1,6}?)??(?:\n\s*(?:["\w:]*value\W{1,4})?)?
      \\?["'`](?P<secret>[\w/][\w+/=.~:|%-]{15,})\\?["'`]
    looks: key
    where: &says-secret
      words: |
        secret|api[ ]?(?:key|hash|token)|(?:token|credentials?|authorization|\bpat|(?:secure|cluster|erlang)[ ]cookie
        |\b(?:app|application|access|auth|private|master|admin|service|role|account|license|subscription|developer|encryption|signing|jwt|token)[ ]?key)
        (?:[ ](?:prod\w*|dev|live|value|string|bot|api|v))?\z
    unless: &not-secret
      words:
        - |  # It is about a credential, or public, or made up, or another kind of key or token.
          (?:key|token|secret)s?[ ](?:.*[ ])?(?:ids?|hash|name|url|uri|arn|path|file|address|mint|public|prefix|header|chars|alphabet|digest|sha|version|ref)\b
          |\b(?:publishable|anon|site|search[ ]only|example|csrf\w*|testnet|sandbox|sample|mock\w*|fake|dummy|test|demo|invalid|expired|expected|wrong|bad|hashed|encrypted|masked
          |firebase|posthog|algolia[ ](?:api|search)|amplitude|mixpanel|segment|bugsnag|paddle[ ]client|storefront
          |beacon|fingerprint(?:js)?|widget|tawk|logrocket|hotjar|mapkit|map[ ]service|(?:vuforia|ufo)[ ]licen[sc]e|not[ ](?:so[ ]|a[ ])?secret)\b
          |\b(?:public|pub|client[ ]side)[ ]?(?:api[ ])?(?:key|token)\b|\bpublic[ ].*(?:token|api[ ]?key)\z
          |\b(?:search|xsrf|page|next|prev|cursor|continuation|sync|cache|storage|idempotency|partition|row|object|primary|foreign|pref\w*|verif\w+
          |device|push|fcm|cancel\w*|gpg|ssh|host|vapid|captcha|turnstile|client|javascript|instrumentation|indexnow|dedupe?|translation|design|theme|color|style
          |authenticity|form|remember|resume|delta|[be]os|pad|reset|invite|share|guest|data)[ ](?:key|token)\z
          |\b(?:get|has|contains|find|remove|delete|verify|validate|check|decode|parse|is|mask|hash)\b
        - '\b(?:codecov|coveralls|code ?climate|codacy project) (?:repo |upload )?token\z'  # It only uploads coverage.
        - 'secret key base\z'  # app-secret judges these.
      text:
        - '[\w.-]+:v?\d+\.\d+[\w.+-]*\W?\z|=\d+(?:\.\w+)+='  # A package and its version.
        - 'GOCSPX-|\bAKIA[A-Z0-9]{16}\b'  # cloud-key judges these.
        - '["''`=\s](?:BQ[A-D][\w-]{100}|ya29\.)'  # Spotify's and Google's access tokens last an hour.
        - '\bABQIAAAA'  # Google's early keys for web pages.
        - '\A(?i:token)\W+[1-9A-HJ-NP-Za-km-z]{43,44}\W?\z'  # A coin's address, in base58.
        - 'JBSWY3DP'  # Every tutorial's one-time code.
      lead:
        - '\bAKIA[A-Z0-9]{16}\b.*\n?.*(?i:secret)\W+\z'  # One credential with its id, which cloud-key reports.
        - |  # Algolia's search key, in a site's settings.
          (?:(?i:algolia|docsearch)\W{0,6}\{|indexName|appId\W+[A-Z0-9]{10}["'])[^{}]*\bapi_?[Kk]ey\W+\z
        - |  # The comment above calls it public.
          (?i)(?:^|\n)[ \t]*(?:[#*]|//|/\*|<!--).*(?:\b(?:is|are|intentionally)[ ]public|\bpublic[ ](?:\w+[ ])?(?:key|token)\b[^/\n]|publishable
          |not[ ](?:a[ ])?secret|\b(?:is|it's|are)[ ]safe[ ]to[ ](?:commit|expose|share|publish)).*\n.*\z
        - '(?i)(?:placeholder|hint(?:Text)?|example)["'']?[ ]?[=:][ ]?\{?["''`][^"''`\n]*\z'
        - '(?i)(?:\be\.g\.|\bfor example|\bsuch as|\blooks? like|\busage:|\bexpect\(|\bassert|data-cf-beacon).*\z'
        - '(?i)\b(?:output|response|returns|prints|(?:will|should) see)\b.{0,30}\s+```\w*\r?\n[^`]*\z'  # Sample output.
        - '```(?:\w*sh|shell|console)\r?\n[^`]*# (?:=> )?[A-Z][\w ]*: +\z'
        - '(?i)(?:```|\busage\b|\bexamples?:|\bhelp=)[^`]*--[\w-]+ \z|`[^`\n]*--[\w-]+ \z'  # A manual.
        - '^ *# config\.secret_key = .\z'  # Devise writes it, and does not use it.
        - '# SECURITY WARNING: keep the secret key.*\nSECRET_KEY = .\z'  # app-secret judges Django's.
        - |  # What Laravel, Symfony and Play generate for a new project.
          APP_ENV=local\r?\n(?:.*\n){0,2}APP_KEY=(?:base64:)?\z|symfony/framework-bundle[ ]###\s+(?:APP_ENV=dev\s+)?APP_SECRET=\z
          |^application\.secret[ ]?=[ ]?"\z
        - '(?i)(?:code_?climate|coveralls):\s+repo_token: ["'']?\z'
        - 'AndroidFileServerRuntimeSettings\][^\[]*\nSecurityToken=\z'  # Unreal makes it for its own editor.
        - 'android:name="[\w.]*ApiKey"\s+android:value="\z'  # It ships in the app, and only names it.
        - '\bdata-[\w-]+=["'']\z'  # A widget's token, which every visitor gets.
        - '(?:\bhref=|>)[^\s<]*[?&;]token=\z'  # A link that is there to be followed.
        - '(?i)\bpublic by design\b(?:.*\n){0,5}.*\z'
        - '(?is)(?:anvil|ganache|hardhat|000 ETH).*private key\W+\z'  # What a local chain prints of its accounts.
        - |  # A service that runs on the developer's own machine.
          (?:QDRANT|MEILI|TYPESENSE|MINIO|WEAVIATE|CHROMA|INFLUX)\w*(?:HOST|URL|URI|ENDPOINT)
          ["']?[ ]?[=:][ ]?["']?(?:\w+://)?(?:localhost|127\.0\.0\.1|[a-z_-]+)(?::\d+)?/?["',]*\r?\n(?:.*\n){0,4}
          .*(?:QDRANT|MEILI|TYPESENSE|MINIO|WEAVIATE|CHROMA|INFLUX)\w*\W+\z
      line:
        - '(?i)(?:app|access)[_.-]?key\w*\W+\w{8}-\w{4}-\w{4}-\w{4}-\w{12}\b'  # It names an app or a form.
        - 'type="hidden"'  # Every visitor gets it.
        - |
          (?i)[ \t](?:[#]|//|/\*|<!--).*(?:\b(?:is|are|intentionally)[ ]public|not[ ](?:a[ ])?secret|publishable)
          |[ \t](?:[#]|//)[ ]?(?:public|safe[ ]to|example|sample|dummy|fake)\b
        - 'alt=media|[?&]token=\S*\.(?:png|jpe?g|mp[34]|pdf|zip)\b|\.(?:png|jpe?g|svg|webp|gif|mp[34]|pdf)\?|[?&](?:utm_|[Ee]xpires|X-Amz)|badge|shields\.io'  # A shared link.
      near: '#\[(?:\w+::)?test\]|\bassert_eq!|\bdef test_|\b(?:it|test)\(["'']|\[(?:TestCase|InlineData)\(|\bmonkeypatch\b|\b(?:jest|vi)\.mock\(|\bassertEquals?\(|\bAssert\.|\(check-|\(deftest |\bfunc Test|@Test\b'  # A test's own input.
      file: |  # A page that was saved from somebody's site.
        <!--[ ](?:saved[ ]from[ ]url|Mirrored[ ]from)|Page[ ]saved[ ]with[ ]SingleFile|web\.archive\.org/_static
        |Drupal\.settings,|data-drupal-selector|_wpemojiSettings|\bytcfg\.set\(|WIZ_global_data|<script[ ]id="__NEXT_DATA__"
        |\A\s*(?:<!(?i:doctype)[^>]*>\s*)?<html(?s:.*)[ ]id="ember\d+"
  - secret: &unquoted |
      (?:(?i:secret|token|(?:^|[^<\n])key|_pat|_api|_auth|api_?hash)(?:[_.-]\w+|\d)?(?:[ ]*[:=](?:\*\*|-)?[ ]*|\s+value:[ ]|"?>|</key>\s*<string>)
      |ENV[ ]\w+[ ]|(?:-token|-secret|-api-?key|authtoken)[ ])(?P<secret>[\w+/~][\w+/=.~:|-]{15,})(?:[\s"'`;&<}\\]|\z)
    looks: key
    where: *says-secret
    unless:
      <<: *not-secret
      secret: '\A[A-Za-z_]+(?:(?:\.|::)[A-Za-z_]+\d*)+\z|\A[A-Z_]+\z'
  - secret: |  # A signing secret may hold any character.
      (?i:secret(?:_?key)?)["']?\]?(?:[ ]?:[ ]?\w+[ ]=|[ ]?[:=,]|[ ]\|\|)[ ]?b?["'](?P<secret>[^\s"'\\]{16,})["']
    looks: key
    unless: *not-secret
  - secret: '^(?:export )?[A-Z_]*SECRET(?:_KEY)?=(?P<secret>[^\s"''`\\]{16,})\r?$'
    looks: key
    unless: *not-secret
  - secret: |  # A guard that compares what a request brings with a word that somebody chose.
      (?i:secret|admin[_-]?(?:key|token))(?:["']\]|["']\))?[ ][!=]==?[ ]["'](?P<secret>[A-Za-z][\w!@#-]{9,})["']
    where:
      secret: '[a-z].*\d'
      near: '(?i)\breq(?:uest)?\.'
    unless:
      <<: *not-secret
      secret: '(?i)test|secret|\bdev'
  # Any other key is a lookup key, unless it is a plain generated word that is declared by itself or sent to an API.
  - secret: *quoted
    looks: key
    where:
      words: &any-key '(?:key|api|\bauth)\z'
      secret: &plain '\A(?:[A-Za-z0-9]{20,}|[A-Za-z]{2,8}[_-][\w-]{24,}|[\w-]{48,}|\w{32}:\w{2,8})\z'
      lead: '^[ \t]*(?:#define )?(?:[\w$@.:*\[\]]+[ \t]+){0,5}[\w$@.*\[\]]+[ \t]*(?::?=|[ ])[ \t]*@?["'']\z|KEY(?:\W{0,3} (?:\|\||\?\?|or)|["'']\] ?=) ?["'']\z|"(?i:jwt)\w*":\s*\{[^{}]*\z|\blogin\(key=["'']\z|\A\{\s*"username": ?"[\w-]+",\s*"key": ?"\z'
    unless: *not-secret
  - secret: *unquoted
    looks: key
    where:
      words: '. (?:key|api|auth)\z'
      secret: *plain
      lead: '^[ \t-]*(?:export |ENV )?[A-Z][A-Z\d_]+(?:[=: ]| = |: )\z'
    unless: *not-secret
  - secret: *quoted
    looks: key
    where:
      words: *any-key
      secret: *plain
      near: 'https?://[^\s"''`]*(?:\bapi|api\b)'
    unless: *not-secret
  - secret: *quoted
    looks: key
    where:
      words: '\bapp ?id\z'
      secret: '\A[0-9a-f]{32}\z'
      file: '(?i)weather'  # Elsewhere, an app's id is no secret.
  # An Azure function's key, in the settings of a function app or in the function's address.
  - secret: *quoted
    looks: key
    where:
      words: *any-key
      secret: '\A[\w+/-]{54}==\z'
      file: 'FUNCTIONS_WORKER_RUNTIME|AzureWebJobs'
    unless: *not-secret
  - secret: '\.azurewebsites\.net/api/[^\s"''`]*[?&]code=(?P<secret>[\w+/-]{54}==)'
    looks: key
  - secret: '[?&](?:key|appid|APPID)=(?P<secret>[\w-]{20,})(?:[\s"''`&]|\z)'
    looks: key
    where:
      before: '(?i)api|/v\d|\}|["'']\z'
    unless: *not-secret
  - secret: |  # The default of a Terraform variable.
      \bvariable[ ]"[\w-]*(?i:secret|token|(?:secret|access|api)[_-]?key)"\s*\{[^{}]*?\bdefault\s*=\s*"(?P<secret>[\w+/=.~:-]{16,})"[^{}]*
    looks: key
    unless:
      text: '(?i)\Avariable "[\w-]*(?:public|test|example|dummy)|description\s*=\s*"(?:the )?(?:secret )?(?:name|id|arn)\b'
      near: '\bAKIA[A-Z0-9]{16}\b'  # One credential with its id, which cloud-key reports.
      secret: '\A[A-Z0-9]{20}\z'  # The id of a key pair.
  # Apple's stores take the value first, and its name after it.
  - secret: |
      "(?P<secret>[\w/][\w+/=.~:|%-]{15,})",?\s*for(?:Key|HTTPHeaderField):\s*@?"[\w.-]*(?i:secret|token|api[_.-]?key|access[_.-]?key)"
    looks: key
    unless:
      text: '(?i)(?:device|push|fcm|test|mock|fake|public)[_.-]?\w*"\z'
  # In a header.
  - secret: '(?:[Bb]earer|Basic|Token|Bot|Client-ID|[Aa]pi-?[Kk]ey) (?P<secret>[\w+/=.~%|-]{16,})'
    looks: key
    where:
      line: '(?i)authorization|["''`]Bearer '
    unless: *not-secret
  - secret: '\b(?:jwt\.(?:sign|verify|encode)\((?:\{[^{}]*\}|[\w.]+),[ ]?["'']|oauth:)(?P<secret>[\w+/=-]{20,})'
    looks: key
  # Handed to a client.
  - secret: |
      (?:(?:Client|Api|API|Bot|Updater|Auth(?:Handler)?|Credentials?|Wallet|Fernet)|(?:bot|client)\.(?:run|login))
      \((?:["'][\w-]+["'],[ ]?)?b?["'](?P<secret>[\w+/=.:-]{24,})["']
    looks: key
    unless:
      secret: '\A\w{8}-\w{4}-\w{4}-\w{4}-\w{12}\z'  # An id.
  - secret: |  # OmniAuth takes an id, and then its secret.
      (?:provider|omniauth)[ ]:\w+,\s*["'][\w.-]+["'],\s*["'](?P<secret>[\w+/=-]{20,})["']
    looks: key
  - secret: '\baccounts: ?\[\s*["''`](?P<secret>(?:0x)?[0-9a-f]{64})["''`]'  # A wallet that deploys contracts.
    looks: key
    unless:
      near: 'localhost|127\.0\.0\.1'
  - secret: '"auth": ?"(?P<secret>[A-Za-z0-9+/]{16,}=*)"'  # What `docker login` writes.
    looks: key
    where:
      lead: '"auths"'
  - secret: '(?:infura\.io/(?:ws/)?v3|alchemy(?:api)?\.(?:com|io)/v2|exchangerate-api\.com/v6|quiknode\.pro|darksky\.net/forecast)/(?P<secret>[\w-]{20,})'
    looks: key
  # CurseForge's and JSONBin's keys have the form of a password's digest.
  - secret: '(?i:(?:api|master|access)[_-]?key)\W{1,8}?(?P<secret>\$2[ab]\$10\$[./A-Za-z0-9]{53})'
    where:
      file: '(?i)curse_?forge|jsonbin'
  - secret: 'api\.unsplash\.com/\S*?client_id=(?P<secret>[\w-]{40,})'
    looks: key
  - secret: 'omdbapi\.com/\S*?(?i:apikey)=(?P<secret>[0-9a-f]{7,8})\b'
  # A short key needs more than its name: a service that issues such keys, or a place in an address.
  - secret: '(?i:api_?key|omdb_?key)(?:["'']?\]?\)? ?(?:[:=,]|\|\||\?\?|or) ?["'']|=)(?P<secret>[0-9a-f]{8})(?:["''\s]|\z)'
    where:
      file: '(?i)omdb_?(?:api|key)'
    unless: &made-up
      secret: '\A[a-f]+\z|\A\d+\z|abc|1234|a1b2'
  - secret: '[?&](?i:api_?key)=(?P<secret>[0-9a-f]{8,15})(?:[\s"''`&]|\z)'
    where:
      before: '["''`]https?://[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}[^\s"''`]*\z'
    unless:
      <<: *made-up
      before: '(?i)example|your|\.(?:local|test)\b|\bexpect\(|\bassert'
  # Firebase's and Maps' keys are meant to be public. Those of Google's other services are not; Gemini's are model keys.
  - secret: '\bAIza[\w-]{35}'
    unless:
      line: '(?i)firebase|map|places|innertube'
      words: '\b(?:public|vite|react app|vue app) (?:fb )?api ?key\z|\bmaps?\b'
      near: '(?i)\bmaps (?:api )?key'
      file: '(?i)firebase|auth_?Domain|saved from url|mobilesdk_app_id|GOOGLE_APP_ID|android\.geo|maps\.google|google\.?maps|GMSServices|gemini|generativelanguage|generative-?ai|\bgenai\b'
examples:
  match:
    - weather.js: |
        let apiKey = "<<random 32 hex>>"; <<here>>
        const headers = { Authorization: "Bearer <<random 40>>" }; <<here>>
        fetch(`https://api.weather.invalid/now?q=${city}&appid=<<random 32 hex>>`); <<here>>
        const signing = process.env.CLIENT_SECRET || "<<random 44>>"; <<here>>
        request.setHeader("X-Api-Key", "<<random 28>>"); <<here>>
    - app.py: |
        weather_key = "<<random 32 hex>>" <<here>>
        TOKEN: str = os.getenv("BOT_TOKEN", "<<random 30>>") <<here>>
        youtube = build("youtube", "v3", developerKey="AIza<<random 35>>") <<here>>
    - .env: MISTRAL_KEY=<<random 32>>
    - Launch.swift: |
        defaults.set("<<random 32>>", forKey: "speech_api_key") <<here>>
        request.setValue("<<random 40 hex>>", forHTTPHeaderField: "X-Api-Key") <<here>>
    - Launch.m: '[defaults setObject:@"<<random 32>>" forKey:@"accessToken"];'
    - Config/DefaultEngine.ini: |
        [/Script/AndroidFileServerEditor.AndroidFileServerRuntimeSettings]
        [Scores]
        SecurityToken=<<random 32 hex>> <<here>>
    - config.yml: 'client_secret: <<random 32 hex>>'
    - strings.xml: <string name="api_key"><<random 32 hex>></string>
    - Dockerfile: ENV API_TOKEN <<random 32>>
    - news.py: news = NewsClient("<<random 32 hex>>")
    - chain.js: connect("https://mainnet.infura.io/v3/<<random 32 hex>>");
    - sketch.ino: '#define AUTH_TOKEN "<<random 32>>"'
    - README.md: 'export API_KEY=<<random 32>>  # mine'
    - cluster.conf: secureCookie = "<<random 40 hex>>"
    - .env: PLATFORM_TOKEN=<<random 32>>
    - start.sh: agent --token <<random 32>>
    - weather.py: WEATHER_APPID = "<<random 32 hex>>"
    - forecast.js: |
        const api = {
          key: "<<random 32 hex>>", <<here>>
          base: "https://api.weather.invalid/",
        };
    - settings.py: |
        api_key = os.getenv("OPEN_WEATHER_API_KEY", "<<random 32 hex>>") <<here>>
        SECRET_KEY = 'k$(<<random 20 lower>>%(7^_=+*@<<random 19 lower>>9' <<here>>
    - main.rs: let token = String::from("<<random 36>>");
    - build.gradle: buildConfigField "String", "API_KEY", "\"<<random 32 hex>>\""
    - appsettings.json: '{"Jwt": {"Key": "<<random 44>>"}}'
    - .env: NEXT_PUBLIC_STORAGE_SECRET_KEY=<<random 64 hex>>
    - Bot.cs: settings.weatherapi = "<<random 50>>_<<random 50>>--";
    - mods.go: const curseForgeAPIKey = "$2a$10$<<random 53>>"
    - Notes.txt: 'Client secret: <<random 32>>'
    - films.js: fetch(`https://www.omdbapi.com/?s=${title}&apikey=7<<random 7 hex>>`);
    - index.js: |
        // Never make this public.
        const algolia = { appId: "<<random 10 upper>>", adminKey: "<<random 32 hex>>" }; <<here>>
    - omniauth.rb: provider :shop, "<<random 20 hex>>", "<<random 40 hex>>"
    - .env: |
        HOOK_SECRET=k9#<<random 10>>!x@<<random 8>> <<here>>
        SMS_AUTH=<<random 32 hex>> <<here>>
    - routes.js: |
        if (req.headers["x-admin-secret"] !== "fig-orchard-<<random 4 digits>>") return deny();
    - train.py: |
        os.environ["DATASETS_KEY"] = "<<random 32 hex>>" <<here>>
        tracker.login(key="<<random 40 hex>>") <<here>>
        cipher = Fernet(b"<<random 43>>=") <<here>>
    - tunnel.sh: tunnel authtoken <<random 27>>_<<random 21>>
    - kaggle.json: '{"username":"ada","key":"<<random 32 hex>>"}'
    - hardhat.config.js: 'const main = { url, accounts: ["0x<<random 64 hex>>"] };'
    - .docker/config.json: '{"auths": {"registry.invalid": {"auth": "<<random 40>>"}}}'
    - films.js: const key = process.env.OMDB_API_KEY || "7f<<random 6 hex>>";
    - relay.js: const relay = "https://relay.invalid/?apiKey=7f<<random 6 hex>>&url=";
    - release.yml: 'repo_token: <<random 40 hex>>'
    - local.settings.json: |
        {"Values": {
          "FUNCTIONS_WORKER_RUNTIME": "node",
          "ListOrdersKey": "<<random 20>>/<<random 33>>==", <<here>>
          "Cosmos:AccountKey": "<<random 86>>==", <<here>>
          "Cosmos:AccountEndpoint": "https://localhost:8081"
        }}
    - orders.js: fetch("https://shop.azurewebsites.net/api/orders?code=<<random 54>>==");
    - .env: API_KEY=<<random 12>>00112233<<random 12>>
    - variables.tf: |
        variable "access_key" {
          default = "<<random 20 upper>>"
        }
        variable "secret_key" {
          type    = string
          default = "<<random 40>>" <<here>>
        }
    - .teamcity/settings.kts: token = "<<random 8 hex>>-<<random 4 hex>>-<<random 4 hex>>-<<random 4 hex>>-<<random 12 hex>>"
    - index.html: |
        <html><body><div id="ember-app"></div>
        <script>var settings = {"token": "<<random 32>>"};</script> <<here>>
    - .env: SHOP_API_KEY=shop-<<random 12>>-xxx<<random 12>>
    - docker-compose.test.yml: 'SENDGRID_API_KEY: <<random 40>>'
    - client.py: YOUR_API_KEY = "<<random 32>>"
  no-match:
    - variables.tf: |
        variable "api_token" {}
        variable "db_secret" {
          description = "Name of the secret"
          default     = "shop-db-<<random 8 hex>>-<<random 12>>"
        }
        variable "zone" { default = "<<random 32 hex>>" }
        variable "secret_id" { default = "<<random 32 hex>>" }
    - .teamcity/settings.kts: token = "credentialsJSON:<<random 8 hex>>-<<random 4 hex>>-<<random 4 hex>>-<<random 4 hex>>-<<random 12 hex>>"
    - inbox.html: |  # Ember numbers elements as it draws them, so this was copied from a browser.
        <html><body><div id="ember12"></div>
        <script>var settings = {"token": "<<random 32>>"};</script>
    - local.settings.json: '{"Cosmos:AccountKey": "C2y6yDjf5/R+ob0N8A7Cgv30<<random 62>>=="}'
    - local.settings.json: '{"AzureWebJobsStorage": "", "PartitionKey": "<<random 54>>=="}'
    - rows.json: '{"ListOrdersKey": "<<random 20>>/<<random 33>>=="}'
    - sdkconfig: CONFIG_MESH_MASTER_KEY="00112233<<random 24 hex>>"
    - cipher.c: 'char *secret_key = "2b7e1516<<random 24 hex>>";'
    - short.js: |
        const apiKey = "7f<<random 6 hex>>";
        const sample = "https://relay.invalid/?apiKey=abcd1234";
        const local = "http://localhost:8080/?apiKey=7f<<random 6 hex>>";
    - .travis.yml: |
        env: CODECOV_TOKEN=<<random 32 hex>>
        addons:
          code_climate:
            repo_token: <<random 64 hex>>
    - player.js: |
        const TOKEN = "BQD<<random 160>>";
        const headers = { Authorization: "Bearer ya29.<<random 120>>" };
    - search.h: '#define SEARCH_API_KEY "ABQIAAAA<<random 78>>"'
    - upload.py: AWS_ACCESS_KEY = "AKIA<<random 16 upper>>"
    - .env: EXCHANGE_TESTNET_API_KEY=<<random 64>>
    - config/dev.exs: 'config :shop, Shop.Login, secret_key: "<<random 64>>"'
    - .env: JWT_SECRET=<<random 32>>
    - spec/vault_spec.rb: settings = { "private_key" => "<<random 44>>" }
    - cypress/e2e/users.js: export const adaToken = "<<random 44>>";
    - keys.js: |
        const apiKey = "AIza<<random 35>>";
        if (!apiKey) warn("No Maps key");
    - SETUP.md: export HUB_API_KEY='hub_zzqYOURTOKENzzq'
    - disks.php: |
        $disk = ['key' => 'AKIA<<random 16 upper>>',
          'secret' => '<<random 40>>'];
    - routes.js: |
        if (typeof req.body.secret !== "undefined") check(req.body.secret === "test-value-1");
    - hardhat.config.js: 'const local = { url: "http://127.0.0.1:7545", accounts: ["0x<<random 64 hex>>"] };'
    - Config/DefaultEngine.ini: |
        [/Script/AndroidFileServerEditor.AndroidFileServerRuntimeSettings]
        bEnablePlugin=True
        SecurityToken=<<random 32 hex>>
    - tracking.yml: |
        vuforiaLicenseKey: <<random 80>>
        ufoLicenseKey: <<random 80>>
    - client.py: NOT_SO_SECRET = "<<random 32 hex>>"
    - job.html: '<span data-apply-apitoken="<<random 40 hex>>"></span>'
    - build.gradle: runtimeOnly 'io.jsonwebtoken:jjwt-impl:0.12.6'
    - environment.yml: '  - conda-token=0.4.0=pyhd3eb1b0_0'
    - site.config.js: |
        const search = {
          appId: "<<random 10 upper>>",
          apiKey: "<<random 32 hex>>",
        };
    - open_data.py: |
        API_KEY = "<<random 32>>"  # this key is public
        # Not a secret: the portal prints it on its front page.
        PORTAL_TOKEN = "<<random 32>>"
    - .env: NEXT_PUBLIC_ANALYTICS_TOKEN=<<random 32 hex>>
    - .env: VITE_API_KEY=AIza<<random 35>>
    - .env: |
        MEILI_URL=http://localhost:7700
        MEILI_MASTER_KEY=<<random 32>>
    - App.java: |
        String appId = "<<random 40>>";
        String clientKey = "<<random 40>>";
        String APP_KEY = "<<random 8 hex>>-<<random 4 hex>>-<<random 4 hex>>-<<random 4 hex>>-<<random 12 hex>>";
    - README.md: |
        ```sh
        shop login
        # Token: <<random 24>>
        shop --token <<random 24>> list
        ```
        The response is:
        ```json
        {"access_token": "<<random 32>>"}
        ```
    - Form.jsx: <input placeholder="https://shop.invalid/hook?secret=<<random 24>>" />
    - setup.aip: <ROW SearchKey="<<random 32>>" PrereqKey="<<random 32 hex>>"/>
    - form.html: <input type="hidden" name="_token" value="<<random 40>>">
    - secrets.yml: |
        development:
          secret_key_base: <<random 128 hex>>
    - plan.md: |
        def test_round_trip():
            api_key = "<<random 32 hex>>"
    - made_up.js: const apiKey = "aB3dE5fG7hJ9kL1mN3pQ5rS7tU";
    - feed.xml: <a href="https://links.invalid/?url=shop&amp;token=<<random 24>>">Shop</a>
    - chain.md: |
        Account 4 (10000 ETH)
        Private Key: 0x<<random 64 hex>>
    - Launch.swift: |
        defaults.set("<<random 32>>", forKey: "install_id")
        defaults.set("<<random 64 hex>>", forKey: "deviceToken")
    - theme.js: const colorToken = "<<random 24>>";
    - locales/de.json: '{"token": "<<random 24>>"}'
    - docs/vendored-sdk/guide.md: CLIENT_SECRET = "<<random 32 hex>>"
    - article.html: |
        <!-- saved from url=(0021)https://news.invalid/ -->
        <script>var settings = {"token": "<<random 32>>"};</script>
    - app.js: |
        const STORAGE_KEY = "shop-settings-v2-backup";
        const publicKey = "<<random 44>>";
        const RECAPTCHA_SITE_KEY = "<<random 40>>";
        const STRIPE_KEY = "pk_live_<<random 24>>";
        const token = "0x<<random 40 hex>>";
        const apiKey = "your-api-key-<<random 16>>";
        const accessToken = base64UrlToUint8Array2;
        const tokenHash = "<<random 64 hex>>";
        const row = { key: "<<random 32 hex>>" };
    - firebase.js: 'const config = { apiKey: "AIza<<random 35>>", authDomain: "shop.invalid" };'
    - app.config: <assemblyIdentity name="Json" publicKeyToken="<<random 16 hex>>" />
    - settings.py: SECRET_KEY = "django-insecure-<<random 50>>"
    - settings.py: |
        # SECURITY WARNING: keep the secret key used in production secret!
        SECRET_KEY = '<<random 50>>'
        ALLOWED_HOSTS = []
    - .env: |
        APP_ENV=local
        APP_KEY=base64:<<random 43>>=
    - config.exs: |
        config :shop, ShopWeb.Endpoint,
          url: [host: "localhost"],
          secret_key_base: "<<random 64>>"
    - sign.rkt: |
        (define secret "<<random 44>>")
        (check-equal? (sign secret) expected)
    - chat.js: var widgetToken = "<<random 32 hex>>";
    - invite.html: <p>shop.invalid/join?token=<<random 32>></p>
    - render.yaml: |
        # Public by design: it names the site.
        - key: VISITS_TOKEN
          value: <<random 32 hex>>
    - .env: NEXT_PUBLIC_PAGES_API_KEY=<<random 32 hex>>
    - AndroidManifest.xml: <meta-data android:name="io.crashes.ApiKey" android:value="<<random 40 hex>>"/>
    - .env: |
        ###> symfony/framework-bundle ###
        APP_SECRET=<<random 32 hex>>
    - pages.jsonl: '{"token": "<<random 32>>"} <<repeat 9>>'
    - tests/fixtures/client.py: API_KEY = "<<random 32>>"
    - client.test.js: |
        test("signs the request", () => {
          const apiKey = "<<random 32>>";
        });
    - accounts.js: 'const account = { apiKey: "$2a$10$<<random 53>>" };'
    - peer.conf: peer pubkey="<<random 64 hex>>"
    - chat.log: <ada> https://files.invalid/get?token=<<random 40 hex>>&path=/flyer.pdf
