id: payment-key
summary: A key for a payment provider
message: A secret key for a payment provider is committed in {name}.
why: It gives access to money, and to the details of customers.
fix: Roll the key in the provider's dashboard, and read its successor from the environment.
severity: high
confidence: high
opposes: SHIP
match:
  - secret: '\b[sr]k_(?:live|test)_[A-Za-z0-9]{24,}'  # Stripe, Clerk, Paystack
  - secret: 'whsec_[A-Za-z0-9+/]{32,}'
  - secret: '\bshp(?:at|ca|pa|ss)_[a-f0-9]{32}\b'  # Shopify
  - secret: '\bsq0(?:atp|csp)-[\w-]{22,}'  # Square
examples:
  match:
    - pay.js: |
        const stripe = require("stripe")("sk_live_<<random 24>>"); <<here>>
        const signing = "whsec_<<random 32>>"; <<here>>
        const shop = "shpat_<<random 32 hex>>"; <<here>>
        const square = "sq0csp-<<random 43>>"; <<here>>
  no-match:
    - checkout.js: const stripe = Stripe("pk_live_<<random 24>>");
