id: simulated-work
summary: A pause or a random number stands in for work that is never done
message: "{name} only acts out its work: a comment says so, above a pause or a random number."
why: The user is shown progress and a result, so nothing else will tell you that nothing happened.
fix: Write the work that is only simulated, or take the feature out until it is there.
severity: medium
confidence: high
supports: [REFACTOR, KILL]
opposes: SHIP
report: once-per-file
not-paths: ["*[Ee]xample*", "!**/com/example/**", "*[Dd]emo*", "*[Mm]ock*", "[Ff]ake*", "*[Ss]eed*", "*[Tt]est*", "*[Bb]ench*", "*[Ss]imulat*", "*.stories.*"]
skip-archives: true
match:
  regex: |
    (?i:(?:#|//)\s*(?:simulat(?:e|ed|ing)|mock|fake)\s(?:[\w-]+\s){0,5}?\(?
      (?:for\s(?:now|demo)|checkout|payment|purchase|booking|login|authentication|sign-?up|registration|upload|sending|saving|deployment
        |verification|analysis|detection|prediction|scan(?:ning)?|response|results?|execution)\b).*
    (?:\n.*){1,3}?(?:\bsetTimeout\(|\bsleep\(|\bTask\.Delay\(|\bFuture\.delayed\(|\basyncAfter\(|\bMath\.random\(|\brandom\.\w+\()
  unless:
    name: '(?i)mock|fake|stub|dummy|demo|seed|preview|simulat|^test'
    text: '(?i)delay for|typing|stream|progress|stages|for (?:better )?ux|for test'
    # The placeholder-comment rule reports such a file.
    file: '(?i)in a real (?:app|implementation)|simulate (?:an? |the )?(?:api call|successful)'
  not-inside:
    - string
    - node: function
      where:
        body: '\b(?:requests|httpx|axios|api|client)\.(?:get|post|put)\w*\(|\bfetch\(|\.mutate\w*\('
examples:
  match:
    - Buy.jsx: |
        function buy() {
          // Mock checkout process
          setTimeout(() => alert("Thank you"), 1500);
        }
    - scan.py: |
        def check(image):
            # Simulate the analysis for now
            return random.choice(["healthy", "ill"])
    - rates.js: |
        function latest() {
          // Simulate the exchange rate for now
          return 1 + Math.random();
        }
  no-match:
    - dice.py: |
        def roll():
            # Simulate a throw
            return random.randint(1, 6)
    - Buy.jsx: |
        async function buy() {
          // Simulate the payment's last step
          setTimeout(spin, 100);
          await fetch("/pay");
        }
