id: weak-password-hash
summary: Passwords are stored as one round of MD5 or SHA
message: "A password is hashed with one round of MD5 or SHA, in {name}."
why: These hashes are made to be fast, so whoever gets a copy of the database can guess most of its passwords.
fix: Hash passwords with Argon2, scrypt or bcrypt, and hash each old one again at its next login.
severity: medium
confidence: high
report: once
skip-archives: true
not-paths: ["[Ee]xample*", "!**/com/example/**", "*[Tt]est*"]
match:
  regex: |
    (?:\bcreateHash\(["'](?:md5|sha-?(?:1|256|512))["']\)\s*\.update
      |\bhashlib\.(?:md5|sha(?:1|256|512))
      |\bDigest::(?:MD5|SHA(?:1|256|512))\.hexdigest
      |\bDigestUtils\.(?:md5|sha(?:1|256|512))\w*
      |\b(?:md5|sha1|sha256|sha512)\.Sum\d*
      |\b(?:md5|sha1|MD5|SHA1))
    \([^)\n]*(?i:passw(?:or)?d)(?:["']\]|\b[^"'\n])
  in: code
  unless:
    file:
      # It is one step of a slow hash, or a search of leaked passwords, or an attack.
      - '(?i)bcrypt|scrypt|argon2|pbkdf2|password_hash\(|pwned|crack|wordlist|brute.?force\('
      # A client must hash as its server or its cipher says.
      - '(?i)\b(?:nonce|realm|challenge|scramble|aes|fernet)\b|cipher|urllib|\brequests\.|aiohttp|httpx|axios|Net::HTTP|curl_init|http\.(?:Post|NewRequest)'
    line: '(?i)rand|uniqid|time\(|token|cache|fingerprint|etag|\bpack\(|(?:checksum|signature)\s*:?=\s*[\w.:]*(?:md5|sha|hash)'
  where:
    # It is the project's own store of accounts.
    file: '(?i)\b(?:insert into|select\b.*\bfrom)\b|(?:hash|crypt)(?:ed)?_?passw|passw(?:or)?d_?(?:hash|digest)|sign_?up|register'
examples:
  match:
    - users.py: |
        def hash_password(password):
            return hashlib.sha256(password.encode()).hexdigest() <<here>>
    - signup.js: |
        const passwordHash = crypto.createHash("md5").update(body.password).digest("hex");
    - member.rb: |
        def register(password)
          self.digest = Digest::SHA1.hexdigest("pepper#{password}")
        end
    - join.php: |
        <?php
        $hash = md5($_POST['password']);
        $db->prepare("INSERT INTO members (hash) VALUES (?)")->execute([$hash]);
    - forum.php: |
        <?php
        $db->run("INSERT INTO members (hash, signature) VALUES (?, ?)", md5($password), $signature);
        $mail = fsockopen($relay, 25);
  no-match:
    - users.py: |
        def hash_password(password):
            return bcrypt.hashpw(hashlib.sha256(password.encode()).digest(), bcrypt.gensalt())
    - notify.php: |
        <?php
        function register($packet, $password) { $checksum = md5($packet . $password); }
        function seal($packet, $password) { return $packet . pack("H*", md5($packet . $password)); }
    - router.py: |
        def log_in(password):
            password_hash = hashlib.md5(password.encode()).hexdigest()
            return requests.post(ROUTER, data={"key": password_hash})
    - signup.js: |
        // const passwordHash = md5(password);
        const avatar = md5(email);
        const reset = crypto.createHash("sha256").update(passwordResetCode).digest("hex");
