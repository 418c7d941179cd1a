id: private-key
summary: A private key
message: A private key is in {name}.
why: Whoever has it can pass as the server or the account that it belongs to.
fix: Replace the key wherever it is trusted, then remove the file and add it to .gitignore.
severity: high
confidence: high
opposes: SHIP
roles: [source, docs, data, scaffold]
not-paths: [  # Throwaway keys are usual there.
  test/, tests/, __tests__/, spec/, testdata/, "*fixtures*/", examples/, example/, demo/, samples/,
  "localhost*", "test[._-]*", "*[._-]test.*", "*snakeoil*", "dummy*", "*self[_-]signed*",
  "*.local-key.pem", "*.local+*-key.pem", "*.localhost*",  # mkcert's, for the developer's own machine.
  "debug.keystore", "*_TemporaryKey.pfx",  # Android's tools and Visual Studio make these.
]
match:
  # The lines may be joined by escapes, quotes or operators, and the footer may be cut off.
  - secret: |
      -----BEGIN[ A-Z0-9]*\sPRIVATE\sKEY(?:\sBLOCK)?-----(?s:.){0,120}?
      (?P<secret>(?:\\n)?[A-Za-z0-9+/]{40,}=*
        (?:[^-]*[A-Za-z0-9+/=]|(?:(?:\W|\\[nr]){1,40}[A-Za-z0-9+/]{16,}=*)*))
      [^-\w]*-----END
    unless: &made-up
      before: '(?i)(?:\b|_)(?:fake|dummy|mock|test|sample|example)\w*\W*\z'
  - secret: |
      -----BEGIN[ A-Z0-9]*\sPRIVATE\sKEY(?:\sBLOCK)?-----(?s:.){0,120}?
      (?P<secret>(?:\\n)?[A-Za-z0-9+/]{40,}=*(?:(?:\W|\\[nr]){1,40}[A-Za-z0-9+/]{16,}=*)*)
    unless: *made-up
  - secret: 'AGE-SECRET-KEY-1[A-Z0-9]{58}\b'
  - secret: '(?i:mnemonic|seed_?phrase)["'']?[ ]?[:=][ ]?["'']?(?P<secret>(?:[a-z]{3,8} ){11,23}[a-z]{3,8})'  # A wallet's
    unless:
      secret: '(?:test ){3}|(?:abandon ){3}|\b(?:your|the|word)\b|^candy maple '  # The published ones, and prose.
examples:
  match:
    - deploy/server.pem: |
        -----BEGIN RSA PRIVATE KEY-----
        <<random 64>> <<repeat 20>> <<here>>
        <<random 6>>==
        -----END RSA PRIVATE KEY-----
    - account.json: '{"private_key": "-----BEGIN PRIVATE KEY-----\n<<random 64>>\n<<random 64>>\n-----END PRIVATE KEY-----\n"}'
    - keys.txt: AGE-SECRET-KEY-1<<random 58 upper>>
  no-match:
    - server.pub: |
        -----BEGIN PUBLIC KEY-----
        <<random 64>> <<repeat 6>>
        -----END PUBLIC KEY-----
    - keys.py: |
        HEADER = "-----BEGIN PRIVATE KEY-----"
        FOOTER = "-----END PRIVATE KEY-----"
    - plan.md: FAKE_KEY = "-----BEGIN PRIVATE KEY-----\n<<random 64>>\n<<random 64>>\n-----END PRIVATE KEY-----"
    - .env.example: KEY="-----BEGIN PRIVATE KEY-----\n...\n-----END PRIVATE KEY-----\n"
    - shop.local-key.pem: "-----BEGIN PRIVATE KEY-----\n<<random 64>>\n-----END PRIVATE KEY-----"
    - tests/fixtures/localhost.pem: |
        -----BEGIN PRIVATE KEY-----
        <<random 64>> <<repeat 20>>
        -----END PRIVATE KEY-----
