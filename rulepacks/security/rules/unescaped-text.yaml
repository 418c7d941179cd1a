id: unescaped-text
summary: A template turns escaping off for text that users write
message: "A template puts {name} into the page with escaping turned off."
why: Whoever writes that text can run a script in the browser of each person who reads it.
fix: Remove the template's safe filter, so that the text is escaped. If the text must hold HTML, clean it with a sanitiser first.
severity: high
confidence: medium
opposes: SHIP
report: once-per-file
roles: [source, data]
paths: ["*.html", "*.htm", "*.jinja", "*.jinja2", "*.j2"]
# A site generator's pages are the owner's own writing.
not-paths: [_includes/, _layouts/, layouts/, themes/]
skip-archives: true
match:
  regex: |
    (?i)\{\{-?\s*(?P<name>
      (?:\w+\.)*\w*(?:comment|message|msg|review|reply|answer|question|feedback|ticket|note|chat|tweet)
        \.(?:body|text|content|message|comment|description|title)
      |(?:\w+\.)*(?:bio|about_me|username|comment|feedback|user_(?:input|message|text|content))
      |(?:search_)?query|search_term|request\.(?:args|form|GET|POST)\.\w+)
    \s*(?:\([^(){}]*\)\s*)?(?:\|\s*(?:markdown|nl2br|trim|(?:replace|truncate|default)\([^(){}]*\))\s*)*\|\s*safe\b
  unless:
    file: '(?i)bleach|sanitiz'
examples:
  match:
    - templates/post.html: |
        <p>{{ comment.body|safe }}</p> <<here>>
    - templates/profile.html: |
        <p>{{ user.bio | replace("\n", "<br>") | safe }}</p> <<here>>
    - templates/search.html: |
        <h1>{{ request.args.get("q")|safe }}</h1> <<here>>
  no-match:
    - templates/post.html: |
        <p>{{ comment.body }} {{ comment.body|escape|safe }} {{ comment.body|striptags|safe }}</p>
        <script>const rows = {{ rows|tojson|safe }};</script>
        {{ chart|safe }} {{ form.name.help_text|safe }} {{ page.content|safe }}
