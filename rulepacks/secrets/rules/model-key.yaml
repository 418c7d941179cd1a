id: model-key
summary: A key for a model provider
message: A key for a model provider is in {name}.
why: Whoever reads the repository can run up a bill with it.
fix: Revoke the key in the provider's console, and read its successor from the environment.
severity: high
confidence: high
opposes: SHIP
match:
  - secret: 'sk-ant-[a-z]{3,5}\d*-[\w-]{80,}'  # Anthropic
  - secret: '\bsk-(?:proj|svcacct|admin|None)-[\w-]{40,}'  # OpenAI
  - secret: '\bsk-[A-Za-z0-9]{48}\b'  # OpenAI's older keys, and those of its imitators
  - secret: '\bsk-(?:sp-)?[a-f0-9]{32}\b'  # DeepSeek, DashScope
  - secret: 'sk-or-v1-[a-f0-9]{64}\b'  # OpenRouter
  - secret: '\bgsk_[A-Za-z0-9]{52}\b'  # Groq
  - secret: '\bxai-[A-Za-z0-9]{80}\b'
  - secret: '\bpplx-[A-Za-z0-9]{48}\b'  # Perplexity
  - secret: '\bhf_[A-Za-z0-9]{34}\b'  # Hugging Face
  - secret: '\br8_[A-Za-z0-9]{37}\b'  # Replicate
  - secret: '\bAQ\.[A-Za-z][\w-]{40,}'  # Gemini
  - secret: '\bABSK[A-Za-z0-9+/]{100,}=*'  # Amazon Bedrock
  - secret: '\bsk_[a-f0-9]{48}\b'  # ElevenLabs
  - secret: '\bcsk-[a-z0-9]{48}\b'  # Cerebras
  - secret: '\bnvapi-[\w-]{60,}'  # NVIDIA
  - secret: '\btgp_v1_[\w-]{40,}'  # Together
  - secret: '\btvly-(?:dev-|prod-)?[A-Za-z0-9][\w-]{30,}'  # Tavily
  - secret: '\bpcsk_\w{60,}'  # Pinecone
  - secret: '\blsv2_(?:pt|sk)_[a-f0-9]{32}_[a-f0-9]{10}\b'  # LangSmith
  # The same format serves Firebase and Maps, where keys are meant to be public.
  - secret: '\bAIza[\w-]{35}'
    where:
      file: '(?i)gemini|generativelanguage|generative-?ai|\bgenai\b'
    unless:
      line: '(?i)firebase|maps'
      lead: '(?i)(?:firebase|maps)\w*\W+(?:value\W+)?\z'
      file: 'authDomain|messagingSenderId'
examples:
  match:
    - bot.py: |
        import anthropic
        client = anthropic.Anthropic(api_key="sk-ant-api03-<<random 95>>") <<here>>
    - README.md: Run it with sk-proj-<<random 120>> as the key.
    - .env: |
        OPENAI=sk-<<random 48>> <<here>>
        DEEPSEEK=sk-<<random 32 hex>> <<here>>
        DASHSCOPE=sk-sp-<<random 32 hex>> <<here>>
        OPENROUTER=sk-or-v1-<<random 64 hex>> <<here>>
        GROQ=gsk_<<random 52>> <<here>>
        XAI=xai-<<random 80>> <<here>>
        PERPLEXITY=pplx-<<random 48>> <<here>>
        HF=hf_<<random 34>> <<here>>
        REPLICATE=r8_<<random 37>> <<here>>
        CLAUDE=sk-ant-usr-<<random 95>> <<here>>
        STUDIO=AQ.Ab<<random 48>> <<here>>
        BEDROCK=ABSK<<random 128>> <<here>>
        ELEVENLABS=sk_<<random 48 hex>> <<here>>
        CEREBRAS=csk-<<random 48 lower>> <<here>>
        NVIDIA=nvapi-<<random 64>> <<here>>
        TOGETHER=tgp_v1_<<random 43>> <<here>>
        TAVILY=tvly-dev-<<random 32>> <<here>>
        PINECONE=pcsk_<<random 6>>_<<random 63>> <<here>>
        LANGSMITH=lsv2_pt_<<random 32 hex>>_<<random 10 hex>> <<here>>
        GEMINI=AIza<<random 35>> <<here>>
  no-match:
    - .env.example: ANTHROPIC_API_KEY=sk-ant-api03-your-key-here-<<random 80>>
    - README.md: Keys start with sk-ant-api03- and go in the environment.
    - firebase.js: |
        // The Gemini calls go through a cloud function.
        export const config = { apiKey: "AIza<<random 35>>", authDomain: "shop.firebaseapp.com" };
    - apphosting.yaml: |
        env:
          - variable: NEXT_PUBLIC_FIREBASE_API_KEY
            value: AIza<<random 35>>
          - variable: GEMINI_API_KEY
            secret: gemini
    - auth.py: |
        TOKEN_TYPE = "bearer"
        PASSWORD_FIELD = "password"
        RESET_TOKEN_ID = "<<random 32 hex>>"
