id: cloud-key
summary: A key for a cloud account
message: A key for a cloud account is in {name}.
why: Such keys are found and abused within minutes of becoming public.
fix: Deactivate the key with the provider, check the account's bill, and read its successor from the environment.
severity: high
confidence: high
opposes: SHIP
match:
  - secret: '\bAKIA[A-Z0-9]{16}\b'  # AWS
    unless:
      line: '(?i)X-Amz-Credential=|AWSAccessKeyId(?:=|" Value=)'  # A signed request shows the id on purpose.
      before: 'https?://[^\s"''<]*(?:=|%3D)\z'
      # An id and its secret are one credential, which is reported at the secret.
      near: &aws-secret '(?i:(?:aws_?secret(?:_?access)?|secret_?access)_?key)["''\s:=]{1,8}(?P<secret>[A-Za-z0-9/+]{40})(?:["''\s,;]|\z)'
  - secret: *aws-secret
  - secret: 'GOCSPX-[\w-]{28}'  # Google OAuth client
    unless:  # An installed app ships its secret to every user.
      lead: '(?i)"installed"\s*:|\b(?:installed|desktop|native)[ -](?:app|client)|\bcli\b'
      file: 'InstalledAppFlow|oauth:2\.0:oob'
      line: '\b(?:expect\(|assert)'
  - secret: '\bAccountKey=(?P<secret>[A-Za-z0-9/+]{86}==)'  # Azure storage
    unless:
      line: devstoreaccount1  # The emulator's published key.
  - secret: '\bdo[opr]_v1_[a-f0-9]{64}\b'  # DigitalOcean
  - secret: '[\w~.-]+[78]Q~[\w~.-]{31,34}'  # Microsoft Entra client
  - secret: '[A-Za-z0-9]+JQQJ9[9DH][A-Za-z0-9]{26,}'  # Azure's newer keys
  - secret: '\bSharedAccessKey=(?P<secret>[A-Za-z0-9/+]{43}=)'  # Azure Service Bus and IoT
  - secret: '\b1//0[\w-]{60,}'  # Google OAuth refresh token
  - secret: '\bcf(?:k|ut|at)_[A-Za-z0-9]{40,}'  # Cloudflare
  - secret: '-----BEGIN ARGO TUNNEL TOKEN-----\s+(?P<secret>[A-Za-z0-9+/]{40,}[A-Za-z0-9+/=\s]*[A-Za-z0-9+/=])'  # cloudflared's login
  - secret: '\bvc[piark]_[A-Za-z0-9]{50,}'  # Vercel
  - secret: '\bnf[pcoub]_[A-Za-z0-9]{36}\b'  # Netlify
  - secret: '\bfm[12][ar]?_[A-Za-z0-9+/]{100,}=*'  # Fly.io
  - secret: '\bHRKU-[\w-]{36,}'  # Heroku
  - secret: '\btskey-[a-z]+-[A-Za-z0-9]{8,}-[A-Za-z0-9]{18,}'  # Tailscale
  - secret: '\bdp\.(?:ct|pt|sa|st(?:\.[\w-]+)?)\.[A-Za-z0-9]{40,}'  # Doppler
  - secret: 'cloudinary://\d+:(?P<secret>[\w-]{27})@'
  - secret: '["'']\d{15}["''],\s*["''](?P<secret>[\w-]{27})["'']'  # Cloudinary's id and secret, as arguments.
    where:
      file: '(?i)cloudinary'
examples:
  match:
    - hosts.txt: |
        <<random 3>>8Q~<<random 34>> <<here>>
        <<random 52>>JQQJ99<<random 26>> <<here>>
        SharedAccessKey=<<random 43>>= <<here>>
        1//0<<random 99>> <<here>>
        cfut_<<random 48>> <<here>>
        vcp_<<random 56>> <<here>>
        nfp_<<random 36>> <<here>>
        FlyV1 fm2_<<random 200>> <<here>>
        HRKU-<<random 60>> <<here>>
        tskey-auth-<<random 12>>-<<random 32>> <<here>>
        dp.st.dev.<<random 43>> <<here>>
        cloudinary://<<random 15 digits>>:<<random 27>>@shop <<here>>
    - cert.pem: |
        -----BEGIN ARGO TUNNEL TOKEN-----
        <<random 64>> <<repeat 4>> <<here>>
        -----END ARGO TUNNEL TOKEN-----
    - deploy.sh: |
        export AWS_ACCESS_KEY_ID=AKIA<<random 16 upper>>
        export AWS_SECRET_ACCESS_KEY=<<random 40>> <<here>>
        export DIGITALOCEAN_TOKEN=dop_v1_<<random 64 hex>> <<here>>
    - upload.py: connect("AKIA<<random 16 upper>>", "<<random 40>>")
    - client.json: '{"client_secret": "GOCSPX-<<random 28>>"}'
    - local.json: '{"Cosmos": "AccountEndpoint=https://localhost:8081/;AccountKey=<<random 86>>=="}'
    - appsettings.json: '{"Storage": "AccountName=shop;AccountKey=<<random 86>>=="}'
    - Images.cs: new Cloudinary(new Account("shop", "<<random 15 digits>>", "<<random 27>>"));
  no-match:
    - Orders.cs: new Order("shop", "<<random 15 digits>>", "<<random 27>>");
    - reply.xml: <Link>https://shop.invalid/cart%3FSubscriptionId%3DAKIA<<random 16 upper>></Link>
    - reply.xml: <Argument Name="AWSAccessKeyId" Value="AKIA<<random 16 upper>>"/>
    - client.json: '{"installed": {"client_secret": "GOCSPX-<<random 28>>"}}'
    - login.test.js: expect(body).toContain("client_secret=GOCSPX-<<random 28>>");
    - README.md: Set the id, such as AKIA<<random 9 upper>>EXAMPLE.
    - notes.md: https://files.invalid/a.png?X-Amz-Credential=AKIA<<random 16 upper>>%2F20240101
    - local.json: '{"Cosmos": "AccountKey=C2y6yDjf5/R+ob0N8A7Cgv30<<random 62>>=="}'
    - local.json: '{"Storage": "AccountName=devstoreaccount1;AccountKey=<<random 86>>=="}'
