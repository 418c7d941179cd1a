id: default-password
summary: An administrator's password has a default that is in the code
message: "The administrator's password has a default that anyone can read, in {name}."
why: Wherever nobody changes it, whoever has seen the repository can sign in as the administrator.
fix: Take the first password from the environment, and refuse to start without it.
severity: high
confidence: high
opposes: SHIP
report: once
skip-archives: true
not-paths: ["*[Ss]eed*", "*[Tt]est*", "*[Dd]emo*", "*[Mm]ock*", "[Ee]xample*", "!**/com/example/**", "scripts/"]
match:
  - regex: |
      process\.env\.\w*(?:ADMIN|DASHBOARD)_(?:PASS(?:WORD|CODE)?|PIN|TOKEN|KEY|SECRET)\s*(?:\|\||\?\?)\s*["'][^"'\n]+["']
      |(?:getenv|environ\.get|ENV\.fetch|[Gg]et[Ee]nv\w*)\(\s*["']\w*(?:ADMIN|DASHBOARD)_(?:PASS(?:WORD|CODE)?|PIN|TOKEN|KEY|SECRET)["'],\s*["'][^"'\n]+["']
    in: code
    unless:
      text: 'TEST_|STRESS_|E2E_'
  - regex: |
      (?i:hash\w*|passwordEncoder(?:\(\))?\.encode)\(b?["'](?i:admin)[\d@!]*["']
    in: code
    # The digest is only looked at.
    unless:
      line: '^\s*(?:print\(|console\.log\(|assert\b)'
examples:
  match:
    - app.py: ADMIN_PASSWORD = os.getenv("ADMIN_PASSWORD", "changeme")
    - auth.js: const pin = process.env.ADMIN_PIN || "1234";
    - users.py: add_user("admin", generate_password_hash("admin123"))
    - users.py: |
        def diagnosis_app_init():
            pw_hash = generate_password_hash("admin123") <<here>>
  no-match:
    - app.py: |
        ADMIN_PASSWORD = os.getenv("ADMIN_PASSWORD", "")
        ADMIN_NAME = os.getenv("ADMIN_NAME", "admin")
    - diagnose.py: print(len(hash_password("admin")))
    - prisma/seed.ts: const password = await hash("admin123", 10);
