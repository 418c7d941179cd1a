id: committed-database
summary: An application's working database is committed
message: "{name} is a working database, and is in the repository."
why: It changes whenever the program runs, cannot be merged, and may hold its users' data.
fix: Untrack the database, add it to .gitignore, and have the program create it.
severity: low
confidence: medium
report: once
roles: [binary, data]
# A database that ships with the program, or that a test reads, belongs in the repository.
not-paths:
  - "[Aa]ssets/"
  - "[Rr]esources/"
  - res/
  - public/
  - static/
  - test*
  - fixtures/
  - "*[Ee]xample*"
  - "*[Ss]ample*"
  - "*[Dd]emo*"
  - "*[Ss]eed*"
  - "*[Tt]emplate*"
  - "[Tt]humbs.db"
  - .vs/
  - Library/
match:
  present:
    - "/*.db"
    - "/*.sqlite"
    - "/*.sqlite3"
    - data.db
    - db.sqlite
    - db.sqlite3
    - database.db
    - database.sqlite
    - dev.db
    - development.sqlite3
    - app.db
    - users.db
    - chroma.sqlite3
    - "**/instance/*.db"
    - "**/instance/*.sqlite"
    - "*.db-wal"
    - "*.db-journal"
    - "*.sqlite-wal"
    - "*.sqlite3-wal"
    - dump.rdb
examples:
  match:
    - db.sqlite3: "SQLite format 3\0"
    - instance/shop.db: "SQLite format 3\0"
    - shop.db: "SQLite format 3\0"
  no-match:
    - assets/app.db: "SQLite format 3\0"
      data/dictionary.db: "SQLite format 3\0"
      Thumbs.db: "\0"
