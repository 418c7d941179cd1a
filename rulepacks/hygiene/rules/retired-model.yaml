id: retired-model
summary: The code asks for a language model that its provider has shut down
message: "The code asks for {name}, which its provider has shut down, so the request fails."
why: The feature that uses the model no longer works, though nothing in the code has changed.
fix: Replace the retired language model with a current one, and try the prompts with it.
severity: medium
confidence: high
opposes: SHIP
report: once
skip-archives: true
not-paths: ["[Ee]xample*", "!**/com/example/**", "*[Tt]est*", "*[Mm]ock*"]
match:
  regex: |
    (?:(?i:model(?:_?(?:name|id))?)["']?(?:: ?str)?\s*(?::=|[:=]|\|\||\?\?|,)\s*["']|Model\(\s*["']|\b(?:google|anthropic)\(["']|/v1(?:beta)?/models/)
    (?P<name>claude-(?:instant-1\.\d|2\.[01]|3-(?:opus|sonnet|5-sonnet)-(?:\d{8}|latest))
      |gemini-(?:pro(?:-vision)?|1\.0-pro[\w-]*|2\.0-flash[\w-]*))["':]
  not-inside: comment
  unless:
    # One of a list to choose from or to try in turn, or an example in a docstring.
    line: '^\s*(?:\{.*\},?$|>>>)'
examples:
  match:
    - chat.py: reply = client.messages.create(model="claude-3-opus-20240229")
    - chat.js: |
        const model = ai.getGenerativeModel({ model: "gemini-2.0-flash" });
    - chat.py: MODEL = os.getenv("CHAT_MODEL", "gemini-pro")
  no-match:
    - chat.py: |
        PRICES = {"claude-3-opus-20240229": 15}
        # model = "gemini-pro"
        model = "gemini-pro-latest"
