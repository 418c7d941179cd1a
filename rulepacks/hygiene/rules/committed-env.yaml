id: committed-env
summary: A .env file with credentials is committed
message: "{name} is in the repository, and sets a password, a secret or a key."
why: A .env file is where real credentials go, and git keeps every version of it.
fix: Change those credentials, untrack the file, and commit a .env.example with blank values.
severity: medium  # A value that looks real has a finding of its own, from the secrets pack.
confidence: medium
opposes: SHIP
roles: [data, source, docs, scaffold]
paths: [.env, .env.local, .env.prod, .env.production, ".env.*.local"]
not-paths: [test/, tests/, fixtures/, "example*/"]
report: once-per-file
match:
  # Whatever may be a credential has been masked by now. Placeholders and stock words have not.
  regex: |
    (?i)^(?:export\s)?(?:[a-z0-9]+_)*(?:SECRET(?:_KEY)?|PASSWORD|PASS|TOKEN|(?:API|ACCESS|PRIVATE)_?KEY)
    [ ]*=[ ]*["']?REDACTED|^[#]{3}>[ ]symfony/framework-bundle.*\n(?:(?:APP_|[#][^#]).*\n){0,9}APP_SECRET=
  unless:
    text: '(?i)PUBLIC|FIREBASE|MAPBOX|MAPS|\A###'  # Symfony means the default in its block to be committed.
examples:
  match:
    - server/.env: |
        PORT=3000
        DB_PASSWORD=<<random 12>>7 <<here>>
        API_KEY=your-key-here
    - .env: SECRET_KEY=<<random 16 lower>>
    - .env: password = 'marmalade'
    - .env: |
        ###> symfony/mailer ###
        ###< symfony/mailer ###
        APP_SECRET=<<random 32 hex>> <<here>>
    - .env: |
        ###> symfony/framework-bundle ###
        APP_SECRET=<<random 32 hex>>
        ###< symfony/framework-bundle ###
        MAIL_PASSWORD=<<random 10 lower>> <<here>>
  no-match:
    - .env: |
        ###> symfony/framework-bundle ###
        APP_ENV=dev
        APP_SECRET=<<random 32 hex>>
    - .env: |
        PORT=3000
        DB_PASSWORD=postgres
        API_KEY=
        JWT_SECRET=your_secret_2
        VITE_SUPABASE_ANON_KEY=<<random 30>>7
        VITE_FIREBASE_API_KEY=AIza<<random 35>>
      .env.example: DB_PASSWORD=<<random 12>>7
