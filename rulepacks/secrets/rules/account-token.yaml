id: account-token
summary: A token for an account with an online service
message: A token for an account with an online service is in {name}.
why: It lets a stranger read and change what the account holds.
fix: Revoke the token with the service, and read its successor from the environment.
severity: high
confidence: high
opposes: SHIP
match:
  - secret: '\b(?:ntn_[A-Za-z0-9]{46}|secret_[A-Za-z0-9]{43})\b'  # Notion
  - secret: '\bpat[A-Za-z0-9]{14}\.[a-f0-9]{64}\b'  # Airtable
  - secret: '\blin_api_[A-Za-z0-9]{40}\b'  # Linear
  - secret: '\bfigd_[\w-]{40,}'  # Figma
  - secret: '\bsk\.eyJ[\w-]{20,}\.[\w-]{20,}'  # Mapbox. Its public tokens begin with pk.
  - secret: '\bphx_[A-Za-z0-9]{40,}'  # PostHog. Its public keys begin with phc.
  - secret: '\bsntry(?:[ua]_[a-f0-9]{64}|s_eyJ[\w+/=]{60,})'  # Sentry
  - secret: '\bPMAK-[a-f0-9]{24}-[a-f0-9]{34}\b'  # Postman
  - secret: '\bapify_api_[A-Za-z0-9]{36}\b'
  - secret: '\bpat-(?:na|eu)\d-[a-f0-9-]{36}\b'  # HubSpot
  - secret: '(?:^|["''`= ])(?P<secret>EAA[A-Za-z0-9]{100,})(?:["''`&\s]|\z)'  # Meta
    where:
      near: '(?i)token|bearer'
      secret: 'Z[ABC]'  # It spells base64's signs so.
  - secret: '\bA{19,23}(?P<secret>[B-Za-z0-9][A-Za-z0-9%]{20,}%3D[A-Za-z0-9]{40,})'  # X
examples:
  match:
    - tokens.txt: |
        ntn_<<random 46>> <<here>>
        pat<<random 14>>.<<random 64 hex>> <<here>>
        lin_api_<<random 40>> <<here>>
        figd_<<random 40>> <<here>>
        sk.eyJ<<random 60>>.<<random 22>> <<here>>
        phx_<<random 47>> <<here>>
        sntryu_<<random 64 hex>> <<here>>
        PMAK-<<random 24 hex>>-<<random 34 hex>> <<here>>
        apify_api_<<random 36>> <<here>>
        pat-na1-<<random 36 hex>> <<here>>
        token=EAA<<random 60>>ZB<<random 120>> <<here>>
        AAAAAAAAAAAAAAAAAAAAAM<<random 20>>%2B<<random 20>>%3D<<random 50>> <<here>>
  no-match:
    - map.js: |
        mapboxgl.accessToken = "pk.eyJ<<random 60>>.<<random 22>>";
        posthog.init("phc_<<random 43>>");
