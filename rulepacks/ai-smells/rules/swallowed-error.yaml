id: swallowed-error
summary: Every error of a long block is caught and dropped
message: "{name} catches every error of a whole block, and drops it without a word."
why: A typo in that block now looks like success, and leaves nothing to debug with.
fix: Catch only the error that you expect, or log it. If ignoring it is right, say why in a comment.
severity: low
confidence: medium
supports: REFACTOR
report: once-per-file
match:
  - &silent
    node: catch
    where:
      text: |
        \A(?:except(?:\s+(?:Base)?Exception(?:\s+as\s+\w+)?)?\s*:\s*(?:pass|continue|\.\.\.)
        |except\s*:\s*return(?:\s+(?:None|\[\]|\{\}|0))?
        |catch\s*(?:\(\s*(?:\.\.\.|\w+(?:\s*:\s*(?:any|unknown|Exception|Throwable))?|(?:final\s+|System\.|\\)?(?:Exception|Throwable)\s+\$?\w+)\s*\))?\s*\{\s*\})\s*\z
    unless:
      name: '(?i)clean|close|dispose|destroy|shutdown|stop|teardown|__del__|__exit__|quit|kill|try|safe|maybe|sound|beep|haptic'
      text: '\b(?:ignored?|expected)\b|\(\s*\w+(?:Exception|Error)\s*\)'
    not-inside:
      - catch
      # A few statements that may fail are usually a deliberate attempt.
      - node: try
        unless:
          body: '(?:\S.*\n\s*){3}'
      # So is reading stored text that may be malformed.
      - node: try
        where:
          body: 'JSON\.parse\(|json\.loads?\(|jsonDecode\('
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
                save(rows) <<repeat 6>>
            except Exception: <<here>>
                pass
    - a.ts: &script |
        try {
          save(); <<repeat 6>>
        } catch (error) {} <<here>>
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
        except Exception:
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
        try {
          save(); <<repeat 6>>
        } catch (error) { console.error(error); }
        try {
          save(); <<repeat 6>>
        } catch { /* Offline is fine. */ }
