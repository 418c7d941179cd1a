id: swallowed-error
summary: Every error is caught and dropped
message: "{name} catches every error and drops it without a word."
why: A typo or a failed write now looks like success, and leaves nothing to debug with.
fix: Catch only the error that you expect, or log it. If ignoring it is right, say why in a comment.
severity: low
confidence: medium
supports: REFACTOR
report: once-per-file
not-paths: "test[-_]*"
match:
  - &silent
    node: catch
    where:
      text: |
        \A(?:except(?:\s+(?:Base)?Exception(?:\s+as\s+\w+)?)?\s*:\s*(?:pass|\.\.\.)
        |except\s*:\s*(?:continue|return(?:\s+(?:None|\[\]|\{\}|0))?)
        |catch\s*(?:\(\s*(?:\.\.\.|\w+(?:\s*:\s*(?:any|unknown|Exception|Throwable))?|(?:final\s+|System\.|\\)?(?:Exception|Throwable)\s+\$?\w+)\s*\))?\s*\{\s*\})\s*\z
    unless:
      name: '(?i)clean|close|dispose|destroy|shutdown|stop|teardown|__del__|__exit__|quit|kill|try|safe|maybe|sound|beep|haptic'
      text: '\b(?:ignored?|expected)\b|\(\s*\w+(?:Exception|Error)\s*\)'
    not-inside:
      - catch
      # A few statements that may fail are usually a deliberate attempt, unless they store data.
      - node: try
        unless:
          body:
            - '(?:\S.*\n\s*){3}'
            - '\b(?i:save|persist|commit|insert|upload|sync|store|charge|post|put)(?:[A-Z_]\w*)?\(|\b(?:INSERT|UPDATE|DELETE)\s|json\.dump\(|[Ww]rite_?(?:[Ff]ile|text|All)\w*\('
      # So are reading text that may be malformed, and writing to a cache.
      - &best-effort
        node: try
        where:
          body: 'JSON\.parse\(|json\.loads?\(|jsonDecode\(|(?i:cache|ALTER TABLE)'
  # With no type at all, it swallows Ctrl-C too, so only tidying up excuses it.
  - <<: *silent
    languages: python
    where:
      text: '\Aexcept\s*:\s*pass\s*\z'
    not-inside:
      - catch
      - *best-effort
      - node: try
        where:
          body: '(?i)close|remove|unlink|delete|rmtree|kill|terminate|stop|quit|cancel|destroy|release|rollback'
  - <<: *silent
    languages: ruby
    where:
      text: '\Arescue(?:\s+(?:StandardError|Exception))?(?:\s*=>\s*\w+)?(?:\s+nil)?\s*\z'
    inside: {node: try, where: {text: '(?:\S.*\n\s*){5}rescue'}}
    not-inside: catch
examples:
  match:
    - sync.py: |
        def sync(rows):
            try:
                check(rows) <<repeat 6>>
            except Exception: <<here>>
                pass
            try:
                db.commit()
            except Exception: <<here>>
                pass
            try:
                notify(rows)
            except: <<here>>
                pass
    - a.ts: &script |
        try { save(); } catch (error) {} <<here>>
    - b.tsx: *script
    - c.js: *script
    - Sync.java: &class |
        class Sync { void run() {
          try {
            save(); <<repeat 6>>
          } catch (Exception e) { } <<here>>
        } }
    - Sync.cs: *class
    - Sync.kt: |
        fun run() {
          try {
            save() <<repeat 6>>
          } catch (e: Exception) {} <<here>>
        }
    - Sync.swift: |
        func run() {
          do {
            try save() <<repeat 6>>
          } catch {} <<here>>
        }
    - sync.dart: |
        void run() {
          try {
            save(); <<repeat 6>>
          } catch (e) {} <<here>>
        }
    - sync.cpp: |
        void run() {
          try {
            save(); <<repeat 6>>
          } catch (...) {} <<here>>
        }
    - sync.php: |
        <?php
        try {
          save(); <<repeat 6>>
        } catch (\Exception $e) {} <<here>>
    - sync.rb: |
        begin
          save <<repeat 6>>
        rescue => e <<here>>
        end
  no-match:
    - sync.py: |
        try:
            os.remove(path)
        except:
            pass
        try:
            save(rows) <<repeat 6>>
        except KeyError:
            pass
        try:
            save(rows) <<repeat 6>>
        except Exception:
            pass  # The next sync tries again.
    - Rooms.cs: |
        class Rooms { void Place() {
          try {
            Fit(); <<repeat 6>>
          } catch (OverlapException) { }
        } }
    - sync.ts: |
        try { input.focus(); } catch {}
        try {
          save(); <<repeat 6>>
        } catch (error) { console.error(error); }
        try {
          save(); <<repeat 6>>
        } catch { /* Offline is fine. */ }
