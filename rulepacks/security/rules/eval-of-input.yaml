id: eval-of-input
summary: Outside input is run as code
message: "{name} runs text that comes from outside as code."
why: Whoever writes that text can do anything that the program can.
fix: Parse the text as data, with a JSON or literal parser, or look it up in a table of allowed actions.
severity: high
confidence: medium
opposes: SHIP
report: once-per-file
match:
  - regex: |
      (?:^|[^\w.>:$])(?:eval|exec|new\sFunction|pickle\.loads|unserialize)\(\s*(?:\w+\()?
      (?:req(?:uest)?\.(?:body|query|params|args|form|json|data|get_json|GET|POST)\b|\$_(?:GET|POST|REQUEST|COOKIE)\b|params\[:
        |input\(|(?:message|msg|response|completion)\.(?:content|text|choices)\b|event\.data\b|location\.(?:hash|search)\b|user_?[Ii]nput\b)
    not-inside: [comment, string]
    languages: [python, javascript, typescript, php, ruby]
examples:
  match:
    - calc.py: |
        def calculate():
            return eval(request.json["formula"]) <<here>>
    - bot.js: client.on("message", (message) => eval(message.content));
    - run.php: |
        <?php $cart = unserialize($_COOKIE["cart"]);
    - run.rb: eval(params[:code])
  no-match:
    - train.py: |
        model.eval()
        value = ast.literal_eval(request.json["value"])
        # Never eval(request.data).
    - parse.js: const found = pattern.exec(message.content);
