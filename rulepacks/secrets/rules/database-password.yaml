id: database-password
summary: The password of a hosted database
message: The password of a hosted database is in {name}.
why: The address and the password together are all that it takes to read or wipe the data.
fix: Change the password with the host, and read the connection string from the environment.
severity: high
confidence: high
opposes: SHIP
roles: [source, docs, data, scaffold]
match:
  - secret: |
      \b(?:postgres(?:ql)?|mysql|mariadb|mssql|mongodb|rediss?|amqps?|neo4j|bolt|clickhouse)(?:\+\w+)?://
      [\w.%-]*:(?P<secret>[^\s/"'`<>(){}\\]{6,})@(?P<host>[\w-]+(?:\.[\w-]+)+)
    unless:
      secret: '(?i)^[$%\[]|passw|secret|^\D*(?:pass|pwd)\D*(?:1(?:23\d*)?\W?)?$|^(?:postgres|admin|guest|test\w*)$|^[a-z]+(?:_[a-z]+)+$'
      line: '(?i)\bexample\W+[\w+]+://[\w.%-]*:(?:abc|xyz)123@'
      host: &not-hosted '(?i)^(?:127|10|0|192\.168)\.|\.(?:local|internal|localhost|test)$|example|your|xxx|^host\.'
  # Atlas shows `<password>`, and people leave the brackets around their own.
  - secret: '\bmongodb(?:\+srv)?://[\w.%-]+:<(?P<secret>[^\s/"''`<>(){}\\]{6,})>@(?P<host>[\w-]+(?:\.[\w-]+)+)'
    looks: password
    where:
      secret: '\d|\A[A-Za-z]{16}\z'
    unless:
      secret: '(?i)pass|pwd'
      host: *not-hosted
  - secret: '\b(?:pscale_pw_[\w-]{32,}|AVNS_[\w-]{19,}|npg_[A-Za-z0-9]{12}\b)'  # PlanetScale, Aiven, Neon
examples:
  match:
    - notes.txt: pscale_pw_<<random 43>>
    - notes.md: The old password was npg_<<random 12>>.
    - db.js: mongoose.connect("mongodb+srv://ada:<<random 16>>@cluster0.k3j2h.mongodb.net/shop");
    - .env: DATABASE_URL=postgresql://owner:<<random 14>>@db.eu-2.host.invalid/main
    - .env: DATABASE_URL=mysql://ada:Compass<<random 4 digits>>@db.host.invalid/main
    - .env: DATABASE_URL=mongodb+srv://ada:<Fig<<random 12>>7>@cluster0.k3j2h.mongodb.net/shop
    - README.md: 'Example: postgres://ada:<<random 16>>@db.host.invalid/main'
  no-match:
    - .env: DATABASE_URL=mongodb+srv://ada:<db_password>@cluster0.k3j2h.mongodb.net/shop
    - README.md: 'Example: postgres://ada:xyz123@db.host.invalid/main'
    - README.md: mysql://ada:myPass123@db.host.invalid/main
    - compose.yaml: 'url: postgres://app:<<random 16>>@db:5432/app'
    - db.py: URL = "postgres://app:<<random 16>>@127.0.0.1/app"
    - db.py: URL = f"postgres://{user}:{password}@db.host.invalid/app"
    - README.md: mongodb+srv://username:password@cluster.mongodb.net/shop
