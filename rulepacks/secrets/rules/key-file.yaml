id: key-file
summary: A key in a file of its own
message: "{name} holds nothing but what looks like a real key."
why: Whoever reads the repository can use what it opens, such as a Rails app's encrypted credentials.
fix: Replace the key, then remove the file and add it to .gitignore.
severity: high
confidence: medium
opposes: SHIP
roles: [source, docs, data, scaffold]
paths: ["*[Kk]ey*", "*KEY*", "*[Ss]ecret*", "*SECRET*", "*[Tt]oken*", "*TOKEN*", "*[Pp]assword*", "*vault?pass*", "*[Cc]redential*"]
not-paths: [
  "*[Pp]ub*", "*[Ee]xample*", "*[Ss]ample*", "*fixtures*/", testdata/, "test.key", "*[._-]id", "*[._-]id.*",
  "*.sha*", "*.md5", "*hash*", "*.sig", "*[Ii]ndex[Nn]ow*",
  "development_secret.txt", "local_secret.txt",  # Rails writes these, and uses neither in production.
]
match:
  # An id may come first. A longer value is a session's token. `NAME=value` is for other rules.
  - secret: '\A\s*(?:[\w-]{16,64}\r?\n)?(?P<secret>[\w+/.~-]{20,128}={0,2})\s+\z'
    looks: key
  # With no line break it may be a name, which is masked too, so a commit's id is left alone.
  - secret: '\A(?:[A-Za-z0-9]{24,39}|[A-Za-z0-9]{41,63}|[A-Za-z0-9]{65,128})\z'
    looks: key
examples:
  match:
    - config/master.key: <<random 32 hex>>
    - config/credentials/production.key: <<random 32 hex>>
    - secrets/weather.txt: |
        <<random 40 hex>>
    - api_key.txt: |
        <<random 20>>-<<random 20>>
    - client_secret: |
        <<random 32 hex>>
        <<random 32 hex>> <<here>>
  no-match:
    - REVISION: |
        <<random 40 hex>>
    - tmp/development_secret.txt: <<random 128 hex>>
    - public_key.txt: <<random 44>>
    - keys.tar.md5: <<random 32 hex>>
    - token.txt: put-your-own-token-in-this-file
