id: messaging-token
summary: A token that sends chat messages or mail
message: A token that sends chat messages or mail is committed in {name}.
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
  - secret: '\b[MNO][A-Za-z0-9]{23,25}\.[\w-]{6}\.[\w-]{27,38}'
    where:
      file: '(?i)discord|bot'
      text: '^[MNO][DTjz].*\d'  # It starts with the bot's numeric id, in base64.
  - secret: '(?:\b|bot)\d{8,10}:(?P<secret>AA[\w-]{33})'  # Telegram
  - secret: '\bSG\.[\w-]{22}\.[\w-]{43}'  # SendGrid
  - secret: '\bre_[A-Za-z0-9]{8}_[A-Za-z0-9]{24}\b'  # Resend
  - secret: 'xkeysib-[a-f0-9]{64}-\w{16}'  # Brevo
examples:
  match:
    - bot.py: |
        SLACK = "xoxb-<<random 12 digits>>-<<random 12 digits>>-<<random 24>>" <<here>>
        SOCKET = "xapp-1-<<random 64>>" <<here>>
        HOOK = "https://hooks.slack.com/services/T<<random 8>>/B<<random 8>>/<<random 24>>" <<here>>
        LOG = "https://discord.com/api/webhooks/<<random 18 digits>>/<<random 68>>" <<here>>
        DISCORD = "MT<<random 24>>.G<<random 5>>.7<<random 37>>" <<here>>
        TELEGRAM = "<<random 10 digits>>:AA<<random 33>>" <<here>>
        SENDGRID = "SG.<<random 22>>.<<random 43>>" <<here>>
        RESEND = "re_<<random 8>>_<<random 24>>" <<here>>
        BREVO = "xkeysib-<<random 64 hex>>-<<random 16>>" <<here>>
  no-match:
    - README.md: Set SLACK_BOT_TOKEN=xoxb-your-bot-token, from the app's page.
