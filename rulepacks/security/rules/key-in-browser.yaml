id: key-in-browser
summary: A secret is built into the code that visitors download
message: "{name} is built into the code that every visitor downloads, so anyone can read and use it."
why: The bundler copies each variable with this prefix into the page, wherever its value is kept.
fix: Move the key that reaches the browser to a server, under a name with no public prefix, and replace it.
severity: high
confidence: high
opposes: SHIP
report: once
skip-archives: true
# Code that runs only on the server is not sent.
not-paths: ["route.[jt]s", "**/pages/api/", "/api/", "server/", "scripts/", "*.config.*"]
match:
  regex: |
    \benv\.(?P<name>(?:VITE|NEXT_PUBLIC|REACT_APP|EXPO_PUBLIC)_(?:\w+_)?(?:
      (?:OPENAI|ANTHROPIC|CLAUDE|GEMINI|GROQ|MISTRAL|DEEPSEEK|OPENROUTER|PERPLEXITY|ELEVEN_?LABS|REPLICATE|SENDGRID|RESEND)
        _(?:API_)?(?:KEY|TOKEN)
      |SECRET(?:_ACCESS)?(?:_KEY)?|SERVICE_ROLE(?:_KEY)?|ADMIN_(?:PASSWORD|PIN|TOKEN)|GITHUB_TOKEN))\b
  in: code
  unless:
    file: '^["'']use server["'']|["''](?:server-only|next/(?:server|headers)|@prisma/client|(?:node:)?fs)["'']'
examples:
  match:
    - src/chat.ts: const key = import.meta.env.VITE_OPENAI_API_KEY;
    - src/db.js: const db = createClient(url, process.env.NEXT_PUBLIC_SUPABASE_SERVICE_ROLE_KEY);
    - src/Gate.jsx: const open = typed === process.env.REACT_APP_ADMIN_PASSWORD;
  no-match:
    - src/db.js: |
        const db = createClient(url, process.env.NEXT_PUBLIC_SUPABASE_ANON_KEY);
        const map = import.meta.env.VITE_MAPBOX_TOKEN;
        // Never use process.env.NEXT_PUBLIC_STRIPE_SECRET_KEY here.
    - app/api/chat/route.ts: const key = process.env.NEXT_PUBLIC_OPENAI_API_KEY;
    - app/actions.ts: |
        "use server";
        const key = process.env.NEXT_PUBLIC_VIDEO_SECRET;
