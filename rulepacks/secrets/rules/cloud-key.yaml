id: cloud-key
summary: A key for a cloud account
message: A key for a cloud account is committed in {name}.
why: Such keys are found and abused within minutes of becoming public.
fix: Deactivate the key with the provider, check the account's bill, and read its successor from the environment.
severity: high
confidence: high
opposes: SHIP
match:
  - secret: '\bAKIA[A-Z0-9]{16}\b'  # AWS
    unless:
      line: '(?i)X-Amz-Credential=|AWSAccessKeyId='  # A signed link shows the id on purpose.
  - secret: '(?i:(?:aws_?secret(?:_?access)?|secret_?access)_?key)["''\s:=]{1,8}(?P<secret>[A-Za-z0-9/+]{40})(?:["''\s,;]|\z)'
  - secret: 'GOCSPX-[\w-]{28}'  # Google OAuth client
  - secret: '\bAccountKey=(?P<secret>[A-Za-z0-9/+]{86}==)'  # Azure storage
    unless:
      line: devstoreaccount1  # The emulator's published key.
  - secret: '\bdo[opr]_v1_[a-f0-9]{64}\b'  # DigitalOcean
examples:
  match:
    - deploy.sh: |
        export AWS_ACCESS_KEY_ID=AKIA<<random 16 upper>> <<here>>
        export AWS_SECRET_ACCESS_KEY=<<random 40>> <<here>>
        export DIGITALOCEAN_TOKEN=dop_v1_<<random 64 hex>> <<here>>
    - client.json: '{"client_secret": "GOCSPX-<<random 28>>"}'
    - appsettings.json: '{"Storage": "AccountName=shop;AccountKey=<<random 86>>=="}'
  no-match:
    - README.md: Set the id, such as AKIA<<random 9 upper>>EXAMPLE.
    - notes.md: https://files.invalid/a.png?X-Amz-Credential=AKIA<<random 16 upper>>%2F20240101
    - local.json: '{"Storage": "AccountName=devstoreaccount1;AccountKey=<<random 86>>=="}'
