id: committed-env
summary: A .env file with credentials is committed
message: "{name} is committed, and sets a password, a secret or a key."
why: A .env file is where real credentials go, and git keeps every version of it.
fix: Change those credentials, untrack the file, and commit a .env.example with blank values.
severity: high
confidence: medium
opposes: SHIP
roles: [data, source, docs, scaffold]
not-paths: [test/, tests/, fixtures/, "example*/"]
match:
  present: [.env, .env.local, .env.prod, .env.production, ".env.*.local"]
  where:
    # A value that is long, has a digit, or is already masked as a known token. Not a public key.
    file: |
      ^(?:export\s)?(?:[A-Z0-9]+_)*(?:SECRET(?:_KEY)?|PASSWORD|PASS|TOKEN|(?:API|ACCESS|PRIVATE)_?KEY)
      [ ]*=[ ]*["']?(?:REDACTED|\S*[A-Za-z]\S*\d\S{6}|\S{6,}\d|[\w-]{12})
  unless:
    file: '(?i)(?:SECRET|KEY|TOKEN|PASSWORD)\s*=\s*["'']?(?:your|<|change|xxx)'
examples:
  match:
    - server/.env: |
        PORT=3000
        DB_PASSWORD=<<random 12>>7
    - .env: SECRET_KEY=<<random 16 lower>>
  no-match:
    - .env: |
        PORT=3000
        DB_PASSWORD=postgres
        API_KEY=
        VITE_SUPABASE_ANON_KEY=<<random 30>>7
      .env.example: DB_PASSWORD=<<random 12>>7
