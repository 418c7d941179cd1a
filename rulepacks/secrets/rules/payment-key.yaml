id: payment-key
summary: A key for a payment provider
message: A secret key for a payment provider is in {name}.
why: It gives access to money, and to the details of customers.
fix: Roll the key in the provider's dashboard, and read its successor from the environment.
severity: high
confidence: high
opposes: SHIP
match:
  - secret: '\b[sr]k_(?:live|test)_[A-Za-z0-9]{24,}'  # Stripe, Clerk, Paystack
    unless:
      text: '^sk_test_(?:4eC39H|BQokik|Zzd814)'  # Stripe's documentation and Sails' starter show these.
  - secret: 'whsec_[A-Za-z0-9+/]{32,}'
    unless:
      line: 'whsec_[0-9a-f]{32,63}(?:\.{3}|…)'  # One in hex has 64 digits, so this is cut short.
  - secret: '\bshp(?:at|ca|pa|ss|ua)_[a-f0-9]{32}\b'  # Shopify
  - secret: '\bsq0(?:atp|csp)-[\w-]{22,}'  # Square
  - secret: '\bpdl_(?:live|sdbx)_apikey_\w{50,}'  # Paddle
  - secret: '\bAPP_USR-\d{16}-\d{6}-[a-f0-9]{32}-\d+'  # Mercado Pago
  - secret: '\bFLWSECK(?:_TEST)?-[a-f0-9]{32}[\w-]*'  # Flutterwave
examples:
  match:
    - keys.txt: |
        pdl_live_apikey_<<random 26 lower>>_<<random 22>>_<<random 3>> <<here>>
        APP_USR-<<random 16 digits>>-<<random 6 digits>>-<<random 32 hex>>-<<random 9 digits>> <<here>>
        FLWSECK-<<random 32 hex>>-X <<here>>
    - pay.js: |
        const stripe = require("stripe")("sk_live_<<random 24>>"); <<here>>
        const signing = "whsec_<<random 32>>"; <<here>>
        const shop = "shpat_<<random 32 hex>>"; <<here>>
        const square = "sq0csp-<<random 43>>"; <<here>>
    - SETUP.md: It printed whsec_<<random 64 hex>>... and then it worked.
    - SETUP.md: STRIPE_SECRET_KEY=sk_test_51<<random 12>>Your<<random 12>>
  no-match:
    - SETUP.md: |
        STRIPE_WEBHOOK_SECRET=whsec_<<random 36 hex>>...
        STRIPE_SECRET_KEY=sk_test_51<<random 12>>YourSecretKey
    - checkout.js: const stripe = Stripe("pk_live_<<random 24>>");
