id: elided-code
summary: A comment such as "rest of the code" was pasted in place of code
message: A comment in {name} stands for code that an assistant's answer left out.
why: The answer was pasted whole, so the code that it skipped may have been overwritten.
fix: Compare with the commit before it, restore what is missing, and delete the comment.
severity: low
confidence: medium
supports: REFACTOR
report: once-per-file
not-paths:
  - "[Ee]xample*/"
  - "!**/com/example/**"  # The package that Java and Android projects start in.
  - "[Tt]emplate*/"
  - "*[-_.][Tt]emplate.*"
  - "*TEMPLATE*"
skip-archives: true
match:
  - regex: |
      (?i)(?:#|//|/\*|--)\s?[(\[]?(?:
        (?:\.\.\.|…)\s*[(\[]?(?:(?:the\s)?rest\sof|(?:keep\s|all\s|your\s)?(?:existing|previous|remaining)\s|same\sas\s(?:before|above))
        |(?:the\s)?rest\sof\s(?:the|your)\s(?:\w+\s){1,3}(?:remains?|stays?|is|goes)\s(?:the\ssame|unchanged|here)
        |(?:keep\s)?(?:your\s)?(?:existing|previous)\s(?:\w+\s){0,2}(?:code|logic|implementation|methods)\s*(?:\.\.\.|…|(?:goes\s)?here|(?:remains?\s)?unchanged)
        |(?:the\s)?rest\sof\s(?:the|your)\s(?:code|implementation)\s*(?:here|\.\.\.|…)
        |(?:\.\.\.|…)\s*[(\[]?other\s(?:\w+\s){1,2}(?:\.\.\.|…|(?:remain|stay)\s|unchanged)
        |(?:\w+\s){1,4}omitted\sfor\sbrevity)
    in: comments
    where:
      # Where the body goes on below the comment, nothing was lost.
      file: |
        (?i)(?:#|//|/\*|--).*(?:\.\.\.|…|rest\sof|existing|previous|omitted).*
        (?:\*/\}|\n\s*(?:[})\]]|end\b|</|(?:def|class|function|func|fn|export)\s)|\s*\z)
    unless:
      line: '^\s*(?:\*|///|//!)'  # Usage notes in documentation skip code on purpose.
examples:
  match:
    - app.py: |
        def main():
            setup()
            # ... rest of the code remains the same <<here>>
    - move.go: |
        package game
        // ... existing code ...
    - Page.tsx: |
        export const Page = () => <div>{/* ... keep existing code (header) */}</div>;
    - src/main/java/com/example/Cart.java: |
        class Cart {
            // Rest of the methods remain unchanged
        }
    - Shop.cs: |
        class Shop {
            // ... other methods ... <<here>>
            // rest of your code here <<here>>
        }
  no-match:
    - read.go: |
        package read
        // Read the rest of the file as content.
        // ... and then close it.
    - prompt.py: |
        RULE = "Never write # ... existing code ... in an answer."
    - lib.rs: |
        /// let app = App::new();
        /// // ... rest of your setup
        pub struct App;
    - save.js: |
        function save(order) {
          // Rest of the function remains the same...
          return store.put(order);
        }
    - plugin_template.py: |
        def main():
            setup()
            # ... rest of your code here
    - keys.js: // ... other keys are passed on to the page.
