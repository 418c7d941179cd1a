id: sql-injection
summary: SQL is built by pasting a value into a string
message: "{name} pastes a value into the text of an SQL statement."
why: A quote in that value breaks the statement, and a crafted one can read or change any table.
fix: Pass the value as a parameter of the query, with a placeholder in the SQL.
severity: high
confidence: medium
supports: REFACTOR
opposes: SHIP
report: once
not-paths: ["*[Mm]igrat*", "*[Ss]eed*", "*.ipynb", scripts/]
# A name or a clause cannot be a parameter, so only a value that is compared or stored counts.
match:
  - &quoted
    languages: [javascript, typescript, php, kotlin, dart, ruby, swift, scala]
    regex: |
      (?i:\b(?:select\s[^;`]{1,300}?\sfrom|update\s+\w+\s+set|delete\s+from|insert\s+into))\s[^;`]{0,300}?
      (?:=|(?i:like|values\s*\())\s*'%?(?P<value>(?:\$\{|\{\$|#\{|\\\(|\$)[A-Za-z_][^'\n]*)'
    in: strings
    unless: &made-safe
      value: '(?i:escap|quote|sanit|replace|intval)|^\W*[A-Z][A-Z_]+\b'
      text: '(?i)information_schema|pg_catalog|sqlite_master'  # The value is a table's name.
      file: 'real_escape_string|addslashes'
  - <<: *quoted
    languages: [python, csharp]
    in: anywhere
    not-inside: comment
    regex: |
      (?:\bf|\$@?)"(?:"")?\s*(?i:select\s[^;"]{1,300}?\sfrom|update\s+\w+\s+set|delete\s+from|insert\s+into)\s[^;"]{0,300}?
      (?:=|(?i:like|values\s*\())\s*'%?(?P<value>\{[^'\n]*)'
  # "... WHERE name = '" + name
  - &joined
    regex: |
      "\s*(?i:select\s[^;"]{1,300}?\sfrom|update\s+\w+\s+set|delete\s+from|insert\s+into)\s[^;"]{0,300}?
      (?:=|(?i:like|values\s*\())\s*'%?"\s*(?:\+|\.\.?)\s*(?P<value>[$A-Za-z_][\w.]*)
    not-inside: comment
    unless: *made-safe
  - <<: *joined
    languages: [go, java, c, cpp, rust, python]
    regex: |
      (?:Sprintf\(|String\.format\(|sn?printf\([^"\n]*|format!\()\s*
      ["`]\s*(?i:select\s[^;"]{1,300}?\sfrom|update\s+\w+\s+set|delete\s+from|insert\s+into)\s[^;"`]{0,300}?
      (?:=|(?i:like|values\s*\())\s*'%{0,2}(?:%[sv]|\{\w*\})[^;"`]*["`](?P<value>.*)
  # Straight from the request, quoted or not.
  - <<: *joined
    languages: [javascript, typescript, php]
    regex: |
      (?:^|[^\w>])[`"']\s*(?:SELECT|UPDATE|DELETE|INSERT)\s[^;`"]{0,300}?
      (?P<value>(?:\$\{|["']\s*\+\s*)req(?:uest)?\.(?:params|query|body)\b|(?:"\s*\.\s*)?\$_(?:GET|POST|REQUEST)\b)
examples:
  match:
    - db.py: |
        def find(name):
            return db.execute(f"SELECT * FROM users WHERE name = '{name}'") <<here>>
    - db.ts: |
        db.query(`DELETE FROM notes WHERE title = '${title}'`); <<here>>
        db.query(`SELECT * FROM notes WHERE id = ${req.params.id}`); <<here>>
    - db.php: |
        <?php
        $db->query("SELECT * FROM users WHERE name = '$name'"); <<here>>
        $db->query("SELECT * FROM users WHERE id = " . $_GET["id"]); <<here>>
    - Db.java: |
        class Db { void find() { run("SELECT * FROM users WHERE name = '" + name + "'"); } }
    - Db.cs: |
        class Db { void Find() { Run($"SELECT * FROM users WHERE name = '{name}'"); } }
    - Db.kt: |
        fun find(name: String) = run("SELECT * FROM users WHERE name LIKE '%$name%'")
    - db.go: |
        package db
        func Find(name string) { db.Query(fmt.Sprintf("SELECT * FROM users WHERE name = '%s'", name)) }
    - db.rs: |
        fn find(name: &str) { run(&format!("SELECT * FROM users WHERE name = '{}'", name)); }
    - db.c: |
        void find(char *name) { sprintf(sql, "SELECT * FROM users WHERE name = '%s'", name); }
    - db.rb: |
        db.execute("UPDATE users SET name = '#{name}'")
    - db.dart: |
        void find(String name) { db.rawQuery("SELECT * FROM users WHERE name = '$name'"); }
    - Db.swift: |
        func find(name: String) { run("SELECT * FROM users WHERE name = '\(name)'") }
    - db.lua: |
        db:exec("SELECT * FROM users WHERE name = '" .. name .. "'")
  no-match:
    - db.py: |
        db.execute("SELECT * FROM users WHERE name = ?", (name,))
        db.execute(f"SELECT * FROM {table} WHERE id IN ({marks})", ids)
        db.execute(f"SELECT * FROM users WHERE role = '{ADMIN_ROLE}'")
    - db.ts: |
        await sql`SELECT * FROM notes WHERE id = ${req.params.id}`;
        await db.query("SELECT * FROM notes WHERE title = $1", [title]);
