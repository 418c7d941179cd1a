id: eval-of-input
summary: Outside input is run as code
message: "{name} runs text that it is given as code."
why: Whoever writes that text can do anything that the program can.
fix: Parse the text as data, with a JSON or literal parser, or look it up in a table of allowed actions.
severity: high
confidence: medium
opposes: SHIP
report: once-per-file
skip-archives: true
match:
  - regex: |
      (?:^|[^\w.>:$])(?:eval|exec|new\sFunction|pickle\.loads|unserialize)\(\s*(?:\w+\()?
      (?:req(?:uest)?\.(?:body|query|params|args|form|json|data|get_json|GET|POST)\b|\$_(?:GET|POST|REQUEST|COOKIE)\b|params\[:
        |document\.\w+\([^()]*\)\.value\b|input\(|(?:message|msg|response|completion)\.(?:content|text|choices)\b|event\.data\b|location\.(?:hash|search)\b)
    not-inside: [comment, string]
    languages: [python, javascript, typescript, php, ruby]
  # A variable, in a function that reads one from the request.
  - regex: '(?:^|[^\w.>:$])eval\(\s*\$?[a-z_]\w*\s*\)'
    not-inside: [comment, string]
    inside:
      node: function
      where:
        body: '= ?(?:req(?:uest)?\.(?:body|query|params|args|form|json|get_json|GET|POST)\b|\$_(?:GET|POST|REQUEST)\b|params\[:)'
    languages: [python, javascript, typescript, php, ruby]
  - languages: [java, kotlin]
    regex: '\.eval\(\s*\w+\.getParameter\('
    in: code
examples:
  match:
    - calc.py: |
        def calculate():
            return eval(request.json["formula"]) <<here>>
    - bot.js: client.on("message", (message) => eval(message.content));
    - run.php: |
        <?php $cart = unserialize($_COOKIE["cart"]);
    - calc.js: eval(document.getElementById("sum").value);
    - sum.py: print(eval(input()))
    - run.rb: eval(params[:code])
    - form.py: |
        def answer():
            formula = request.args.get("formula")
            return eval(formula) <<here>>
    - Calc.java: class Calc { void get() { engine.eval(request.getParameter("formula")); } }
  no-match:
    - calc.ts: "export function calculate(formula: string) { return eval(formula); }"
    - plot.py: limits = eval(sys.argv[1])
    - shell.py: |
        code = input()
        exec(code)
    - train.py: |
        model.eval()
        value = ast.literal_eval(request.json["value"])
        # Never eval(request.data).
    - old/calc.py: print(eval(request.data))
    - parse.js: const found = pattern.exec(message.content);
    - other.py: |
        def greet():
            name = request.args.get("name")
        def field(name):
            return eval(name)
