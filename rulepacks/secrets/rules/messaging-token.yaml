id: messaging-token
summary: A token that sends chat messages or mail
message: A token that sends chat messages or mail is in {name}.
why: It lets a stranger read and send messages as you or your bot.
fix: Regenerate the token or webhook with the service, and read its successor from the environment.
severity: high
confidence: high
opposes: SHIP
match:
  - secret: 'xox[abeprs]-\d[\w-]{24,}'  # Slack
  - secret: '\bxapp-\d-[\w-]{40,}'
  - secret: 'hooks\.slack\.com/services/T\w+/B\w+/(?P<secret>[A-Za-z0-9]{24})'
  - secret: 'discord(?:app)?\.com/api/webhooks/\d{17,}/(?P<secret>[\w-]{60,})'
  - secret: '\b(?:[MNO][DTjz][AEIMQUYcgk][w-z0-5]){5}[A-Za-z0-9]{3,6}\.[\w-]{6}\.[\w-]{27,38}'  # Discord: an id's digits in base64
  - secret: '\d{8}:(?P<secret>AA[\w-]{33})'  # Telegram
    unless:
      secret: '(?i)test|token|fake|dummy'  # Libraries check the form, so tests spell one out.
  - secret: '\bSG\.[\w-]{22}\.[\w-]{43}'  # SendGrid
  - secret: '\bre_[A-Za-z0-9]{8}_[A-Za-z0-9]{24}\b'  # Resend
  - secret: 'x(?:key|smtp)sib-[a-f0-9]{64}-\w{16}'  # Brevo
  - secret: 'hooks\.slack\.com/(?:triggers|workflows)/[\w/]+/(?P<secret>[A-Za-z0-9]{24,})'
  - secret: 'office(?:365)?\.com/webhook(?:b2)?/[\w@-]+/IncomingWebhook/(?P<secret>[a-f0-9]{32}[\w/-]*)'  # Teams
  - secret: '/triggers/\w+/paths/invoke\S*?[&;]sig=(?P<secret>[\w%-]{40,})'  # Teams workflows
  - secret: 'chat\.googleapis\.com/v1/spaces/\S+?[&;]token=(?P<secret>[\w%-]{40,})'
  - secret: '(?:qyapi\.weixin\.qq|oapi\.dingtalk)\.com/[\w/-]+\?\w+=(?P<secret>[a-f0-9-]{36,})'
  - secret: '/open-apis/bot/v2/hook/(?P<secret>[a-f0-9-]{36})'  # Feishu, Lark
  - secret: '\bkey-[a-f0-9]{32}\b'
    where:
      file: '(?i)mailgun'
  - secret: '\b[a-f0-9]{32}-us\d\d?\b'  # Mailchimp
  - secret: '\bmlsn\.[a-f0-9]{64}\b'  # MailerSend
  - secret: '\bAC[a-f0-9]{32}["'']?[:,][ ]?["'']?(?P<secret>[a-f0-9]{32})\b'  # Twilio's account, then its token
  - secret: '\bAAAA[\w-]{7}:(?P<secret>APA91b[\w-]{100,})'  # Firebase Cloud Messaging's server key
examples:
  match:
    - hooks.txt: |
        https://hooks.slack.com/triggers/T<<random 8>>/<<random 13 digits>>/<<random 32 hex>> <<here>>
        https://shop.webhook.office.com/webhookb2/<<random 8 hex>>@<<random 8 hex>>/IncomingWebhook/<<random 32 hex>>/<<random 8 hex>> <<here>>
        https://flows.invalid/workflows/1/triggers/manual/paths/invoke?api-version=1&sig=<<random 43>> <<here>>
        https://chat.googleapis.com/v1/spaces/AAAA/messages?key=k&token=<<random 43>> <<here>>
        https://oapi.dingtalk.com/robot/send?access_token=<<random 64 hex>> <<here>>
        https://open.feishu.cn/open-apis/bot/v2/hook/<<random 36 hex>> <<here>>
        Mailgun key-<<random 32 hex>> <<here>>
        <<random 32 hex>>-us21 <<here>>
        mlsn.<<random 64 hex>> <<here>>
        Client("AC<<random 32 hex>>", "<<random 32 hex>>") <<here>>
        AAAA<<random 7>>:APA91b<<random 134>> <<here>>
    - bot.py: |
        SLACK = "xoxb-<<random 12 digits>>-<<random 12 digits>>-<<random 24>>" <<here>>
        SOCKET = "xapp-1-<<random 64>>" <<here>>
        HOOK = "https://hooks.slack.com/services/T<<random 8>>/B<<random 8>>/<<random 24>>" <<here>>
        LOG = "https://discord.com/api/webhooks/<<random 18 digits>>/<<random 68>>" <<here>>
        DISCORD = "MTA5ODc2NTQzMjEwOTg3<<random 6>>.G<<random 5>>.7<<random 37>>" <<here>>
        TELEGRAM = "<<random 10 digits>>:AA<<random 33>>" <<here>>
        SENDGRID = "SG.<<random 22>>.<<random 43>>" <<here>>
        RESEND = "re_<<random 8>>_<<random 24>>" <<here>>
        BREVO = "xkeysib-<<random 64 hex>>-<<random 16>>" <<here>>
    - Procfile: 'web: node . MTA5ODc2NTQzMjEwOTg3<<random 4>>.G<<random 5>>.<<random 27>>'
  no-match:
    - test_bot.py: 'use("<<random 9 digits>>:AATestToken<<random 24>>")'
    - README.md: Set SLACK_BOT_TOKEN=xoxb-your-bot-token, from the app's page.
