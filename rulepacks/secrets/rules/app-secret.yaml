id: app-secret
summary: A secret that an app signs its sessions or tokens with
message: What looks like a real signing secret is in {name}.
why: Whoever reads the repository can forge a login for any user.
fix: Replace the secret with a new random one wherever the app runs, and read that from the environment.
severity: high
confidence: medium
opposes: SHIP
# Anyone can make one, so those in tests, guides and settings for development are throwaways.
roles: [source, data, scaffold]
not-paths: [
  ".env.dev*", "dev.*", "*[._-]dev.*", "development.*", "*.[Dd]evelopment.*", ".env.test*", "test.*", "*[._-]test.*",
  "*.example*", "*.sample*", "*.template", "*fixtures*/", "*mocks*/", testdata/, .devcontainer/, .github/workflows/,
]
match:
  # By its id, this rule goes before hard-coded-key, which has the names that a service may use too.
  - secret: |
      (?i:(?:jwt|session|cookie|flask|django)(?:[_.-]?[a-z]+)??[_.-]?secret(?:[_.-]?key)?|jwt[_.-]?(?:signing[_.-]?)?key
      |(?:\b|next_?|better_)auth[_.]secret|secret_key_base|config\.secret_token|app\.secret_key)
      ["']?\]?\)?(?:[ ]?:[ ]?\w+[ ]=|[ ]*(?:=>|:-|[:=,]|\|\||\?\?)|[ ])[ ]*(?:b?["'])?
      (?P<secret>[^\s"'`\\]{32,}|[\w+/=!@#%^&*~-]{16,})(?:["'}]|[ ]*\r?$|[ ]+[#\\])
    looks: key
    unless:
      words: '\b(?:test|mock\w*|fake|dummy|example|sample|invalid|wrong)\b'
      near: '#\[(?:\w+::)?test\]|#\[cfg\(test\)\]'  # Rust keeps tests beside the code.
      lead:  # What Rails and Phoenix generate for a new project.
        - '^(?:development|test):\s+secret_key_base: \z'
        - '(?:"localhost"|127, 0, 0, 1|debug_errors: true)[^#]*secret_key_base: "\z'
  - secret: '^SECRET_KEY = ["''](?P<secret>[^\s"''\\]{50})["'']'  # Django's, once the site has a host.
    looks: key
    unless:
      file: '^ALLOWED_HOSTS = \[(?:["''](?:localhost|127\.0\.0\.1)["''],? ?)*\]'
examples:
  match:
    - .env: |
        JWT_SECRET=k9#<<random 10>>!x@<<random 8>> <<here>>
        NEXTAUTH_SECRET="<<random 43>>=" <<here>>
    - application.properties: auth.secret=k9(<<random 20>>$x&<<random 20>>)!7
    - server.js: const signing = process.env.SESSION_SECRET || "<<random 44>>";
    - Dockerfile: ENV SECRET_KEY_BASE <<random 128 hex>>
    - prod.exs: 'secret_key_base: "<<random 64>>",'
    - secret_token.rb: Shop::Application.config.secret_token = '<<random 128 hex>>'
    - settings.py: |
        # SECURITY WARNING: keep the secret key used in production secret!
        SECRET_KEY = '<<random 50>>' <<here>>
        ALLOWED_HOSTS = ["shop.invalid"]
  no-match:
    - .env: |
        OAUTH_SECRET=<<random 32>>
        TEST_JWT_SECRET=<<random 32>>
    - .env.example: JWT_SECRET=<<random 32>>
    - compose.dev.yaml: 'JWT_SECRET: <<random 32>>'
    - README.md: JWT_SECRET=<<random 32>>
    - login.test.js: const jwtSecret = "<<random 32>>";
    - login.py: jwt_secret = base64.b64decode(settings.JWT_SECRET_V2)
    - config.exs: |
        config :shop, ShopWeb.Endpoint,
          url: [host: "localhost"],
          secret_key_base: "<<random 64>>"
    - secrets.yml: |
        development:
          secret_key_base: <<random 128 hex>>
    - settings.py: |
        # SECURITY WARNING: keep the secret key used in production secret!
        SECRET_KEY = '<<random 50>>'
        ALLOWED_HOSTS = []
