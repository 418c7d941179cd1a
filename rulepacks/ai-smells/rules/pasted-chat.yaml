id: pasted-chat
summary: Part of a chat was saved as source code
message: "{name} holds a piece of a chat answer, pasted as it came."
why: The file was never read over, and with a fence or a stray method in it, it cannot even load.
fix: Move the code to where it belongs, delete the rest, and run the file.
severity: medium
confidence: high
supports: [REFACTOR, KILL]
opposes: SHIP
roles: [source, test]
report: once-per-file
match:
  - regex: '\A\s*```[a-z+#]*$|^```\s*\z'
  - regex: '^```[a-z+#]*$'
    in: code
    languages: [java, kotlin, c, cpp, csharp, rust, swift, dart, lua]
    unless:
      file: '"""|r#+"|R"'  # A grammar that stumbles can take a long string for code.
  # The marks that chat interfaces put where they cite a source.
  - regex: ':contentReference\[oaicite:\d+\]|\[cite_start\]'
    not-inside: string
  - &talk
    regex: |
      (?:^|#|//)\s*(?:
        (?:Sure|Certainly|Of\scourse|Absolutely)[,!]\s(?:[Hh]ere(?:'s|\sis|\sare)|[Bb]elow\sis)
        |Here(?:'s|\sis)\s(?:the|your|an?)\s(?:updated|corrected|fixed|revised|complete)\s(?:version|code|file|script)
        |I\sapologi[sz]e\sfor\sthe|As\san\sAI\slanguage\smodel
        |(?:Add|Paste)\s(?:this|these)\s(?:\w+\s){0,2}(?:to|into)\syour\s(?:existing\s|\w+\sclass|\w+\.(?:py|jsx?|tsx?)\b)
        |Replace\s(?:your|the)\sexisting\s\S+\s(?:method|function)\swith\sthis)
    in: comments
  - <<: *talk
    in: code
  # A method, with no class around it.
  - regex: '\A(?:[ \t]*(?:#.*)?\n)*[ \t]+(?:async )?def \w+\(self\b'
    languages: python
examples:
  match:
    - app.js: |
        ```javascript <<here>>
        console.log("hello");
    - app.py: |
        print("hello")
        ``` <<here>>
    - fix.py: |
        # The new handler
            async def handle(self, update):
                await update.reply("Hello")
    - Cart.java: |
        // Here's the updated code with the discount applied:
        class Cart {}
    - bot.py: |
        LIMIT = 30  # per second :contentReference[oaicite:2]{index=2}
  no-match:
    - prompt.py: |
        PROMPT = """Answer like this:
        ```json
        {}
        ```
        Sure! Here is an example."""
    - prompt.ts: |
        /**
         * ```ts
         * render();
         * ```
         */
        export const clean = (text) => text.replace("Sure, here is", "");
    - README.md: |
        ```sh
        make
        ```
