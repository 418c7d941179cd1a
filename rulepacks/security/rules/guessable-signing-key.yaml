id: guessable-signing-key
summary: Sessions or tokens are signed with a key that is in the code
message: "A key that signs sessions or tokens is written in the code, in {name}."
why: Whoever reads the repository can forge a login for any user.
fix: Read the key from the environment, and refuse to start without it.
severity: high
confidence: high
opposes: SHIP
report: once
roles: [source, data]
not-paths:
  - "[Ee]xample*"
  - "[Dd]emo*"
  - "!**/com/example/**"  # The package that Java and Android projects start in.
  - "dev[._]*"
  - "*[Dd]evelopment*"
  - "*-dev.*"
  - "*[Ll]ocal*"
  - "*[Tt]est*"
  - "scripts/"
skip-archives: true
match:
  - regex: |
      process\.env\.(?:JWT|SESSION|AUTH|NEXTAUTH|(?:ACCESS|REFRESH)_TOKEN)_\w*SECRET\w*\s*(?:\|\||\?\?)\s*["'][^"'\n]+["']
      |(?:getenv|environ\.get|ENV\.fetch|[Gg]et[Ee]nv\w*)\(\s*["'](?:JWT_SECRET\w*|SESSION_SECRET|(?:FLASK_)?SECRET_KEY)["'],\s*["'][^"'\n]+["']
      |\bjwt\.(?:sign|verify)\((?:\{[^{}]*\}|\w+),\s*["'][^"'\n]+["']
      |\bapp\.(?:secret_key|config\[["'](?:JWT_)?SECRET_KEY["']\])\s*=\s*b?["'][^"'\n]+["']
      |\b(?i:jwt_?(?:secret|key))\s*:?=\s*(?:\[\]byte\()?"[^"\n]+"\)?;?$
      |\b(?:jwt|JWT)\.encode\((?:\{[^{}]*\}|\w+),\s*["'][^"'\n]+["']
      |\bSymmetricSecurityKey\(\s*[\w.]+\.GetBytes\("[^"\n]+"
    in: code
    unless:
      text:
        - '\$\{|"[A-Z]*_[A-Z_]+"\)?;?$'
        - '\w="[^"]*(?:\$\w|`)|"\$\(|"\{\{'  # A shell or a template fills it in.
      # It is refused when it matters.
      file: '(?i)\bif\b.*(?:production|\bprod\b|not debug).*\n?.*(?:secret.*\n?.*(?:throw|raise|exit)|(?:throw|raise).*secret)'
    # Only while it is tried out.
    not-inside:
      languages: [python, javascript, typescript, go, java, csharp]
      query: '(if_statement condition: (_) @test consequence: (_) @match)'
      where:
        test: '(?i)\A\(?[\w.]*(?:[(\[]["''])?\b(?:debug|testing)["''\])]*\z'
  # The settings of ASP.NET and of Spring.
  - regex: '"(?i:jwt\w*)":\s*\{[^{}]*"(?:Secret|Signing|Security)?(?:Key|Secret)":\s*"[^"$<#{\n][^"\n]{15,}"'
    where: {file: ['\A\W*\{', '"(?:ConnectionStrings|AllowedHosts)"']}
  - regex: '^[\w.]*jwt[.-]?(?i:secret(?:[.-]?key)?) *= *[^\s$@<]'
    where: {file: '^spring\.'}
examples:
  match:
    - auth.ts: |
        const key = process.env.JWT_SECRET || "change-me"; <<here>>
        const token = jwt.sign({ id }, "shop"); <<here>>
    - app.py: |
        app.secret_key = "shop" <<here>>
        KEY = os.getenv("SECRET_KEY", "change-me") <<here>>
    - otherwise.py: |
        if app.debug: print("Trying")
        else:
            app.secret_key = "shop" <<here>>
        if app.debug is False:
            app.secret_key = "shop" <<here>>
        if app.debug or not app.secret_key:
            app.secret_key = "shop" <<here>>
    - auth.go: |
        package auth
        var jwtKey = []byte("shop")
    - src/main/java/com/example/demo/Auth.java: |
        class Auth {
            static final String JWT_SECRET = "shop";
        }
    - auth.rb: KEY = ENV.fetch("SESSION_SECRET", "shop")
    - install.sh: jwt_secret="shop"
    - login.rb: token = JWT.encode(payload, "shop")
    - Login.cs: var key = new SymmetricSecurityKey(Encoding.UTF8.GetBytes("the shop's own key"));
    - appsettings.json: '{"AllowedHosts": "*", "Jwt": {"Issuer": "shop", "Key": "a long key for the shop"}}'
    - application.properties: |
        spring.application.name=shop
        jwt.secret=shop
  no-match:
    - tried.py: |
        if app.debug:
            app.secret_key = "shop"
        else:
            app.secret_key = os.environ["KEY"]
    - appsettings.json: '{"AllowedHosts": "*", "Jwt": {"Key": ""}}'
    - application.properties: |
        spring.application.name=shop
        jwt.secret=${JWT_SECRET}
    - install.sh: |
        jwt_secret="$earlier"
        jwt_secret="$(openssl rand -hex 32)"
        JWT_KEY="`make_key`"
    - auth.ts: |
        const key = process.env.JWT_SECRET ?? "";
        const token = jwt.sign({ id }, key);
    - app.py: |
        KEY = os.getenv("SECRET_KEY", "change-me")
        if ENVIRONMENT == "production" and KEY == "change-me":
            raise RuntimeError("Set SECRET_KEY")
