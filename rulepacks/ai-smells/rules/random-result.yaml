id: random-result
summary: A measurement or prediction is a random number
message: "{name} makes up a measurement or prediction with a random number."
why: It looks like the result of an analysis, and changes plausibly, but it means nothing.
fix: Compute the result that is now a random number, or show it as unavailable.
severity: high
confidence: medium
supports: [KILL, REFACTOR]
opposes: SHIP
report: once-per-file
not-paths:
  - "*[Dd]emo*"
  - "[Ee]xample*"
  - "!**/com/example/**"  # The package that Java and Android projects start in.
  - "*[Mm]ock*"
  - "[Ff]ake*"
  - "*[Ss]eed*"
  - "*[Ff]ixture*"
  - "*[Ss]imulat*"
  - "*[Ss]ynthetic*"
  - "*[Gg]enerat*"
  - "*[Bb]ench*"
  - "*[Ss]ample*"
  - "*.stories.*"
  - "*.ipynb"
skip-archives: true
match:
  regex: |
    (?i:confidence|sentiment|similarity|prediction|relevance|(?:cpu|memory|disk)_?usage|\bcpu|\bdisk|uptime|response_?time
      |(?:risk|match|trust|quality|health|fraud|seo|ats|confidence|sentiment|similarity|relevance)_?score
      |is_?(?:fake|real|fraud|spam))
    ["']?\s*(?::=|[:=])\s*(?:[\w.]+\(|[\d.]+\s*[-+*]\s*|\()*
    (?:Math\.random\(|(?:np\.|numpy\.)?random\.(?:random|uniform|randint|rand|choice)\(|(?:mt_)?rand\(|rand\.(?:Float|Int)\w*\(
      |(?:Double|Float|Int)\.random\(|_?[Rr]andom(?:\(\))?\.[Nn]ext\w*\(|rng\.gen\w*\()
  not-inside: [comment, string]
  unless:
    name: '(?i)mock|dummy|demo|seed|sample|synthetic|random|generate_?(?:fake|test)|mutat|spawn|move|play|turn'
examples:
  match:
    - scan.js: |
        export function analyse(image) {
          const confidence = Math.floor(Math.random() * 20) + 80; <<here>>
          return { confidence };
        }
    - monitor.py: |
        def status():
            return {"cpu_usage": random.uniform(10, 90)}
    - app/src/main/java/com/example/shop/Match.kt: |
        fun rank(): Double {
            val matchScore = 0.7 + Random.nextDouble()
            return matchScore
        }
  no-match:
    - game.js: |
        const damage = Math.floor(Math.random() * 6);
        const score = Math.random() > 0.5 ? 10 : 5;
        const confidence = model.predict(input);
    - seed.py: confidence = random.random()
