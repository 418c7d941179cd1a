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
skip-archives: true
match:
  - &quoted
    languages: [javascript, typescript, php, kotlin, dart, ruby, swift, scala]
    regex: |
      (?i:\b(?:select\s[^;`]{1,300}?\sfrom|update\s+\w+\s+set|delete\s+from|insert\s+into))\s[^;`]{0,300}?
      (?:=|(?i:like|values\s*\())\s*'%?(?P<value>(?:\$\{|\{\$|#\{|\\\(|\$)[A-Za-z_][^'\n]*)'
    in: strings
    unless: &made-safe
      value: '(?i:escap|quote|sanit|replace|intval)|^\W*[A-Z][A-Z_]+\b'
      text:
        - '(?i)information_schema|pg_catalog|sqlite_master'  # The value is a table's name.
        - '\A[^''=]* from (?:the|your|this) '  # A sentence.
      line:
        - '^\s*(?:print(?:f|ln)?|console\.\w+|(?i:\w*log\w*)\.(?i:debug|info|warn\w*|error))\([^()]*(?i:select|update|delete|insert)\s'
        # The only value that is joined on is a number.
        - '\A[^+{]*(?:\+|" %|["`],)\s*(?:int|float|Number|parseInt|parseFloat|strconv\.(?:Itoa|Format\w+))\([^+,]*\z'
      file: 'real_escape_string|addslashes'
    not-inside:
      # Every value in the string is a number, a time, bound, or a table's name.
      - &converted
        node: string
        not-inside: [{languages: python, query: '(concatenated_string) @match'}]
        where:
          text: |
            \A(?:[^{$\\]|\\[^(]|(?i:from|update|into)\s\$?\{[\w.]+\}|\{[^{}]*\.to_[if]\}|\\\((?:bind|literal):
              |\$?\{(?:(?:int|float|Number|parseInt|parseFloat)\(|new\sDate\b|(?:datetime|Date)\.\w))*\z
      # A tagged template makes parameters of its values.
      - languages: [javascript, typescript]
        query: '(call_expression arguments: (template_string)) @match'
      - languages: [javascript, typescript]
        query: '(template_string) @match'
        where: {line: '(?:\w<.*|^\s*[}\]]+)>`'}
      # Only a template has values in it, and only in braces. Any other `$id` is a parameter.
      - languages: [javascript, typescript]
        query: '[(string) (template_string)] @match'
        unless: {text: '\$\{'}
      # The string binds its values, or is raw and has none.
      - languages: [scala, swift]
        node: string
        where: {line: '(?:^|[\s(=])(?:sqlu?|SQL|fr0?)"[^)\s]|\b(?:sqlu?|SQL|fr0?)"""|\bliteral: ?"'}
      - languages: dart
        node: string
        where: {text: '\Ar'}
  - &formatted
    <<: *quoted
    languages: [python, csharp]
    in: anywhere
    not-inside:
      - comment
      - *converted
      # Entity Framework makes parameters of the values.
      - languages: csharp
        query: '(invocation_expression function: (_) @callee arguments: (argument_list (argument (interpolated_string_expression) @match)))'
        where: {callee: '(?:Sql\w*Interpolated\w*|\.FromSql|\.ExecuteSql(?:Async)?|\.SqlQuery<.*>)\z'}
    regex: |
      (?:\bf|\$@?)"(?:"")?\s*(?i:select\s[^;"]{1,300}?\sfrom|update\s+\w+\s+set|delete\s+from|insert\s+into)\s[^;"]{0,300}?
      (?:=|(?i:like|values\s*\())\s*'%?(?P<value>\{[^'\n]*)'
  # "... WHERE name = '" + name
  - &joined
    regex: |
      "\s*(?i:select\s[^;"]{1,300}?\sfrom|update\s+\w+\s+set|delete\s+from|insert\s+into)\s[^;"]{0,300}?
      (?:=|(?i:like|values\s*\())\s*'%?"\s*(?:\+|\.\.?)\s*(?P<value>[$A-Za-z_][\w.]*(?:[\w>-]*(?i:quote|escap)\w*\()?)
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
      (?:^|[^\w>])[`"']\s*(?:SELECT|UPDATE|DELETE|INSERT|select\s\S+\sfrom|delete\sfrom)\s[^;`"]{0,300}?
      (?P<value>(?:\$\{|["']\s*\+\s*)req(?:uest)?\.(?:params|query|body)\b|(?:"\s*\.\s*)?\$_(?:GET|POST|REQUEST)\b)
  # Unquoted, as a number would be.
  - <<: *quoted
    regex: |
      \b(?:SELECT\s[^;`]{1,300}?\sFROM|UPDATE\s+\w+\s+SET|DELETE\s+FROM)\s[^;`]{0,300}?
      \bWHERE\s+[\w.]+\s*=\s*(?P<value>(?:\$\{|\{\$|#\{|\\\(|\$)[A-Za-z_][\w.]*)
  - <<: *formatted
    regex: |
      (?:\bf|\$@?)["'](?:"")?\s*(?:SELECT\s[^;"]{1,300}?\sFROM|UPDATE\s+\w+\s+SET|DELETE\s+FROM)\s[^;"]{0,300}?
      \bWHERE\s+[\w.]+\s*=\s*\{(?P<value>[\w.]+)
    unless: &not-a-placeholder
      <<: *made-safe
      value: '(?i:escap|quote|sanit|replace|intval|placeholder|param|mark|^ph?$)|^\W*[A-Z][A-Z_]*\b'
  - <<: *joined
    regex: |
      ["']\s*(?:SELECT\s[^;"]{1,300}?\sFROM|UPDATE\s+\w+\s+SET|DELETE\s+FROM)\s[^;"]{0,300}?
      \bWHERE\s+[\w.]+\s*=\s*(?:["']\s*(?:\+|\.\.?)\s*|'?(?:%[sd]'?"\s*%\s*\(?|\{\w*\}'?"\.format\())(?P<value>[$A-Za-z_][\w.]*(?:[\w>-]*(?i:quote|escap)\w*\()?)
    unless: *not-a-placeholder
  - <<: *joined
    languages: [go, java, rust]
    regex: |
      (?:Sprintf\(|String\.format\(|format!\()\s*
      ["`]\s*(?:SELECT\s[^;"]{1,300}?\sFROM|UPDATE\s+\w+\s+SET|DELETE\s+FROM)\s[^;"`]{0,300}?
      \bWHERE\s+[\w.]+\s*=\s*(?:%[sv]|\{\w*\})[^;"`]*["`](?P<value>.*)
    unless: *not-a-placeholder
  - <<: *joined
    languages: ruby
    regex: '\.where\("[^"\n]*(?:=|LIKE)\s*''?%?#\{(?P<value>[^}\n]*)'
    unless: {<<: *made-safe, line: '\A[^{]*(?:\{[^{}]*\.to_[if]\}[^{]*)+\z'}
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
    - ids.py: |
        db.execute(f"SELECT * FROM users WHERE id = {user_id}") <<here>>
        db.execute("SELECT * FROM users WHERE id = " + user_id) <<here>>
        db.execute("SELECT * FROM users WHERE name = '%s'" % name) <<here>>
        db.execute("SELECT * FROM users WHERE name = '{}'".format(name)) <<here>>
    - kinds.py: |
        db.execute(f"SELECT * FROM users WHERE name = '{name}' AND kind = 'r'") <<here>>
        db.execute(r"SELECT * FROM users WHERE name = '" + name + "'") <<here>>
        db.execute(f"UPDATE users SET name = '{new}'") <<here>>
        db.execute(f"UPDATE users SET seen = '{datetime.now()}', name = '{name}'") <<here>>
        db.execute(f"INSERT INTO users VALUES ('{datetime.now()}', '{name}')") <<here>>
        db.execute(f"update users set seen = '{datetime.now()}' where name = '{name}'") <<here>>
        db.execute(f"UPDATE users SET seen = '{datetime.now()}', name = '{name}' WHERE id = '{int(k)}'") <<here>>
        db.execute(f"SELECT * FROM users WHERE id = {int(k)}" f" AND name = '{name}'") <<here>>
        print_rows(f"SELECT * FROM users WHERE name = '{name}'") <<here>>
    - names.php: |
        <?php
        $db->query("UPDATE users SET name = '$new'"); <<here>>
        $db->query("SELECT * FROM users WHERE id = " . $request->getParam("id")); <<here>>
    - seen.js: |
        db.query(`INSERT INTO t VALUES ('${Date.now()}', '${name}')`); <<here>>
        db.query(`SELECT * FROM t WHERE id = ${Number(a)} AND owner = ${b}`); <<here>>
        db.query("SELECT * FROM t WHERE id = " + Number(a) + " AND owner = " + b); <<here>>
    - Mixed.cs: |
        class Db { void Find() {
          db.Users.FromSqlInterpolated(
            $"SELECT * FROM Users WHERE Id = {id}");
          db.Users.FromSqlRaw($"SELECT * FROM Users WHERE Id = {id}"); <<here>>
        } }
    - ids.ts: db.query(`DELETE FROM notes WHERE id = ${id}`);
    - ids.go: |
        package db
        var query = fmt.Sprintf("SELECT * FROM users WHERE id = %s", id)
    - ids.rb: |
        User.where("name = '#{name}' AND id = #{id.to_i}")
  no-match:
    - db.py: |
        db.execute("SELECT * FROM users WHERE name = ?", (name,))
        db.execute(f"SELECT * FROM {table} WHERE id IN ({marks})", ids)
        db.execute(f"SELECT * FROM users WHERE role = '{ADMIN_ROLE}'")
    - db.ts: |
        await sql`SELECT * FROM notes WHERE id = ${req.params.id}`;
        await db.query("SELECT * FROM notes WHERE title = $1", [title]);
    - typed.ts: |
        await db.$queryRaw<Array<{ tags: string[] }>>`
          SELECT tags FROM notes WHERE id = ${id}`;
        await db.get("SELECT * FROM notes WHERE id = $id", { $id: id });
        await db.query(`SELECT * FROM notes WHERE id = ${Number(id)}`);
        await db.query("SELECT * FROM notes WHERE id = " + Number(id));
        console.log(`SELECT * FROM notes WHERE id = ${id}`);
    - quoted.php: <?php $db->query("SELECT * FROM users WHERE name = " . $db->quote($name));
    - said.py: |
        db.execute(f"SELECT * FROM users WHERE id = {int(user_id)}")
        show(f"Select a row from the table where name = '{name}'")
    - Db.scala: 'object Db { def find(id: Int) = sql"SELECT * FROM users WHERE id = $id".query }'
    - ids.rb: 'User.where("id = #{id.to_i}")'
    - raw.dart: void find() { db.execute(r'SELECT * FROM users WHERE id = $id'); }
    - Db.swift: 'func find(id: Int) { db.raw("SELECT * FROM users WHERE id = \(bind: id)") }'
    - marks.py: |
        db.execute(f"SELECT * FROM users WHERE id = {placeholder}", (user_id,))
        db.execute("SELECT * FROM users WHERE id = %s", (user_id,))
    - Db.cs: |
        class Db { void Find() { db.Users.FromSql($"SELECT * FROM Users WHERE Id = {id}"); } }
