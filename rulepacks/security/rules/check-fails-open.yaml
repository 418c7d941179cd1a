id: check-fails-open
summary: A check of the caller is skipped when its secret or its list of users is not set
message: "The check in {name} is skipped when its setting is empty, which lets everyone in."
why: A forgotten variable opens the route, and everything seems to work.
fix: Refuse the request when the setting is empty.
severity: medium
confidence: high
opposes: SHIP
report: once
skip-archives: true
match:
  - &skipped
    regex: |
      \bif\s\(?\s*(?:process\.env\.)?\w*(?i:secret|(?:cron|admin|webhook)_?(?:token|key))\s(?:&&|and)\s+
      .*!==?\s(?:.*\n){1,4}?.*\b(?:40[13]|Unauthorized|Forbidden)
    in: code
  - <<: *skipped
    regex: '\bif \(!(?:process\.env\.)?\w*(?i:(?:cron|admin|webhook)_?(?:secret|token|key))\)\s*\{?\s*return (?:true|next\(\))'
  # A bot's list of those who may command it.
  - regex: |
      \breturn\s(?:not\s[\w.]*(?i:allow|whitelist)\w*\sor|[\w.]*(?i:allow|whitelist)\w*\.(?:length|size)\s===\s0\s\|\|)
      \s.*(?i:(?:user|chat|sender|author|from)[._]?id)
      |\bif\s[\w.]*(?i:allow|whitelist)\w*\sand\s.*(?i:(?:user|chat|sender|author)[._]?id)\)?\snot\sin\s
      |\bif\snot\s[\w.]*(?i:(?:allowed|authorized)_(?:user|chat|id))\w*:\s+return\sTrue
    in: code
    where: {file: '(?i)telegram|telegraf|grammy|aiogram|telebot'}
examples:
  match:
    - bot.py: |
        import telegram
        def may_command(user_id):
            return not ALLOWED or user_id in ALLOWED
    - bot.py: |
        import telegram
        def on_message(update):
            if ALLOWED and update.effective_user.id not in ALLOWED:
                return
    - route.ts: |
        if (process.env.CRON_SECRET && given !== process.env.CRON_SECRET) {
          return new Response(null, { status: 401 });
        }
    - cron.ts: |
        if (
          expectedSecret &&
          given !== expectedSecret
        ) {
          throw new Error("Unauthorized");
        }
    - check.js: |
        function isAllowed(given) {
          if (!adminToken) return true;
          return given === adminToken;
        }
  no-match:
    - bot.py: |
        import telegram
        def on_message(update):
            if not ALLOWED or update.effective_user.id not in ALLOWED:
                return
    - route.ts: |
        if (!process.env.CRON_SECRET || given !== process.env.CRON_SECRET) {
          return new Response(null, { status: 401 });
        }
