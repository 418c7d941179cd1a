id: placeholder-comment
summary: A comment admits that the code only pretends to do its job
message: A comment in {name} admits that the code stands in for the real thing.
why: The feature appears to work, so nothing else will tell you that it does not.
fix: Write the part that a comment admits is only pretended, or say in the README that it is simulated.
severity: medium
confidence: high
supports: [REFACTOR, KILL]
opposes: SHIP
report: once-per-file
not-paths:
  - "[Ee]xample*"
  - "*[-_]example*"
  - "[Dd]emo*"
  - "!**/com/example/**"  # The package that Java and Android projects start in.
  - "[Ss]ample*"
  - "*[Mm]ock*"
  - "[Ff]ake*"
  - "*seed*"
  - "test*"
  - "*.stories.*"
skip-archives: true
match:
  - &admits
    regex: |
      (?i)\bin\sproduction[,:]?\s(?:integrate|replace)\s(?:this\s)?with\s(?:an?\s|the\s)?(?:real|actual)
      |(?:#|//|/\*|--)\s*placeholder\s?[-:]\s(?:use|implement|replace|would|needs?\s)
      |(?:#|//|/\*|--)\s*simulate\s(?:an?\s|the\s)?(?:api\s(?:call|request)|form\ssubmission|successful\s(?:upload|payment|login))\s*(?:$|[-(]|to\s|for\s)
      |(?:#|//|/\*|--)\s*(?:this\sis\s(?:just\s)?an?\s)?(?:placeholder|stub|dummy|mock)\s(?:implementation|logic)\b
      |\breplace\s(?:this\s)?with\s(?:an?\s|the\s|your\s)?(?:real|actual)\s(?:\w+\s){0,2}?(?:implementation|logic|call|upload|authentication)
      |\bfor\s(?:now|demo(?:nstration)?(?:\spurposes)?),?\s(?:we(?:'ll)?\s)?(?:just\s)?(?:simulate|pretend|fake|report\ssuccess)
    in: comments
    unless:
      line: &advice '(?i)(?:might|may|could) (?:also )?(?:want|consider)|\bfor (?:unit )?(?:testing|tests|previews?)\b'
      name: &meant '(?i)mock|fake|stub|dummy|demo|seed|preview|simulated'
  # What a real one would do. That is no admission if it is a refinement, or the work is done anyway.
  - &compares
    regex: |
      (?i)\bin\s(?:a|the)\s(?:real|full|complete|production|actual)(?:[\s-]world)?\s
        (?:implementation|app|application|system|version|scenario|project)\b(?:[,:]|\.\.\.)?\s*
        (?:$|(?:you|we|this|it|these|that|\w+)(?:\swould|'d|\smight|\scould)|use|fetch|call|send|save|check|validate|verify|load|store|get
          |(?:you|we|this|it|these)(?:\s\w+)?(?:\swill|'ll|\sshould|\scomes?))
      |\bin\s(?:real|actual)\simplementation
      |\bin\s(?:production|a\sproduction\senvironment)[,:]?\s(?:(?:you|we|this|it)(?:\swould|'d)\s(?:call|fetch|send|use|query|connect|integrate)|use\s(?:an?\s|the\s)?(?:real|actual))
      |\b(?:a\s)?(?:real|actual)\simplementation\swould
    in: comments
    where:
      # It names work that is missing, or goes on in the next line.
      line: |
        (?i)\breal\b.*(?:[,:]|would|\.\.\.)\s*$|(?:implementation|app|application|system|version|scenario|project|production|environment)\b.*\b(?:
          call|fetch|send|sent|sav|stor|persist|check|validat|verif|load|upload|quer|connect|redirect|integrat|track|ask|prompt
          |authenticat|charg|process|execut|retriev|submit|delet|updat|look\s?up|get\b|come|actual|api\b|database|backend|server|service)
    unless:
      line:
        - *advice
        - '\A\s*(?://|#)\s+(?://|#)'  # The code around it is commented out.
        - '(?i)\b(?:could|might|periodically|basic|differently)\b'
        - |
          (?i)\b(?:retr(?:y|ies)|back-?off|cach(?:e|ing)|redis|pool\w*|queue|paginat\w+|debounc\w+|rate.limit\w*|logg(?:er|ing)|async|index
          |env(?:ironment)?\svar\w*|config\w*|librar(?:y|ies)|error\shandling|separate|also|more|better|sophisticated|robust|optimi[sz]\w+)\b
      name: *meant
    not-inside:
      node: function
      where:
        body: |
          \b(?:requests|httpx|axios|https?|session|client)\.(?i:get|post|put|patch|request|do|send)\w*\(
          |\b(?:fetch|urlopen)\(|\.(?:execute|query)\(|\bsubprocess\.\w+\(
          |\bawait\s\(?(?:supabase|prisma|db)\s*\.
  # Either, in a docstring.
  - <<: *admits
    languages: python
    in: strings
    inside: &docstring
      languages: python
      query: (block . (expression_statement (string)) @match)
  - <<: *compares
    languages: python
    in: strings
    inside: *docstring
examples:
  match:
    - pay.py: |
        def charge(card):
            # In a real implementation, this would call the bank. <<here>>
            return {"paid": True}
    - login.tsx: |
        export function login() {
          // For now, just simulate a successful sign-in
          return true;
        }
    - upload.php: |
        <?php
        // This is a stub implementation - replace with real upload
        $done = true;
    - index.html: |
        <h1>Shop</h1>
        <script>
          /* In a real app, you would save the order. */ <<here>>
          alert("Saved");
        </script>
    - Contact.jsx: |
        async function send() {
          // Simulate API call
          await new Promise((done) => setTimeout(done, 1000));
        }
    - mail.go: |
        package mail
        // In production, this would send the message.
        func Send() bool { return true }
    - token.ts: // In a real implementation, validate the token here
    - rates.py: |
        def rate():
            """In a real implementation this would ask the bank.""" <<here>>
            return 1
    - src/main/java/com/example/demo/Pay.java: // In a real app, this would call the bank.
  no-match:
    - save.ts: |
        async function save(order) {
          // In a real implementation, this would update the database
          await supabase.from("orders").update(order);
        }
    - search.ts: |
        // function search(query) {
        //   // In a real implementation, this would call a search API
        // }
    - form.js: |
        // Set the input's placeholder.
        // In a real app, you might want to ask first.
        // In production, cookies are marked secure.
        const hint = "In a real implementation, you would see your orders here.";
    - tests/test_pay.py: |
        # In a real implementation, this would call the bank.
        def test_pay():
            assert pay()
    - api/auth-example/route.ts: // In a real app, this would call your provider.
    - hint.py: HINT = "In a real implementation, you would see your orders here."
    - client.py: |
        # In production, this would use a retry library.
        def rates():
            # In a real app, you would use the bank's own SDK.
            return requests.get(URL).json()
    - rank.js: |
        // In a real implementation, this would be more sophisticated.
        export const rank = (items) => items.sort(byDate);
    - usage.py: |
        # In a real system, this would be done periodically.
        # In a real scenario, this could query the installed models.
        # It would be measured in real implementation.
    - Shop.swift: /// Mock implementation used for testing.
    - Start.cs: // Stub implementations were replaced by these.
