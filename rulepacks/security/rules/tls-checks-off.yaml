id: tls-checks-off
summary: Certificates are not verified
message: "{name} turns off the verification of TLS certificates."
why: Anyone on the network can then pose as the server, and read the passwords and tokens sent to it.
fix: Turn the checking of TLS certificates back on. For a private certificate, add its authority to those that are trusted.
severity: medium
confidence: high
opposes: SHIP
report: once
skip-archives: true
match:
  regex: |
    \b(?:(?:requests|httpx|session|client)\.(?:\w+\((?:[^()]|\([^()]*\))*\b)?verify\s*=\s*False|\.?verify_mode\s*=\s*ssl\.CERT_NONE|ssl\._create_unverified_context
      |rejectUnauthorized["']?\s*:\s*false|NODE_TLS_REJECT_UNAUTHORIZED["'\]]*\s*=\s*["']?0
      |InsecureSkipVerify\s*[:=]\s*true|danger_accept_invalid_certs\(true\)
      |CURLOPT_SSL_VERIFYPEER\s*(?:,|=>)\s*(?i:false|0)|verify_mode\s*=\s*OpenSSL::SSL::VERIFY_NONE
      |setHostnameVerifier\(\([^()]*\)\s*->\s*true|DangerousAcceptAnyServerCertificateValidator
      |new\s(?:\\?GuzzleHttp\\)?Client\(\[[^;]*["']verify["']\s*=>\s*false
      |NoopHostnameVerifier\.INSTANCE|ALLOW_ALL_HOSTNAME_VERIFIER|hostnameVerifier\s*\{\s*_,\s*_\s*->\s*true
      |(?:ServerCertificate\w*Callback\s*\+?=|badCertificateCallback\s*=)\s*(?:\([^()]*\)\s*=>|delegate\s*\{\s*return)\s*true
      |curl\s+(?:-\w+\s+)*(?:-k|--insecure)\s+["']?https://[\w-]+\.[a-z])
  in: code
  unless:
    line: '(?i)localhost|127\.0\.0\.1|nosec|nolint|noqa'
    file: '(?i)connectionString|DATABASE_URL|\bnew Pool\(|createPool\(|sequelize'  # Database hosts ask for it.
  not-inside:
    # An option that the user has to ask for.
    node: if
    where:
      line: '(?i)insecure|verif|self.?signed|skip|\bdev|debug|local'
examples:
  match:
    - fetch.py: requests.get(url, verify=False)
    - api.js: "const agent = new https.Agent({ rejectUnauthorized: false });"
    - client.go: |
        package client
        var config = &tls.Config{InsecureSkipVerify: true}
    - client.rs: fn client() { Client::builder().danger_accept_invalid_certs(true); }
    - fetch.php: <?php curl_setopt($curl, CURLOPT_SSL_VERIFYPEER, false);
    - fetch.c: void setup(void) { curl_easy_setopt(curl, CURLOPT_SSL_VERIFYPEER, 0L); }
    - fetch.rb: http.verify_mode = OpenSSL::SSL::VERIFY_NONE
    - Client.java: class Client { Object verifier = NoopHostnameVerifier.INSTANCE; }
    - Client.kt: val client = Builder().hostnameVerifier { _, _ -> true }
    - Client.cs: class Client { void Set() { h.ServerCertificateCustomValidationCallback = (a, b, c, d) => true; } }
    - client.dart: void set() { client.badCertificateCallback = (cert, host, port) => true; }
    - fetch.sh: curl -k https://api.shop.invalid/orders
    - post.py: |
        requests.post( <<here>>
            url,
            verify=False,
        )
        session.verify = False <<here>>
    - Hosts.java: class Hosts { void set() { link.setHostnameVerifier((host, s) -> true); } }
    - client.php: "<?php $client = new Client(['verify' => false]);"
    - Web.cs: class Web { void Set() { Points.ServerCertificateValidationCallback = delegate { return true; }; } }
  no-match:
    - db.js: "const pool = new Pool({ ssl: { rejectUnauthorized: false } });"
    - fetch.py: |
        requests.get(url, verify=settings.verify)
        requests.get("https://localhost:8443", verify=False)
        # requests.get(url, verify=False)
    - client.go: |
        package client
        func configure() {
            if options.Insecure {
                config.InsecureSkipVerify = true
            }
        }
