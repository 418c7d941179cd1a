"""Python, the JavaScript family, Ruby, PHP, Lua and shell."""

from dataclasses import replace

from graveyard.api import Language
from graveyard_languages.notation import nodes, queries, reader, resolver, words

PYTHON = Language(
    name="python",
    display="Python",
    extensions=words(".py .pyi .pyw"),
    interpreters=words("python python2 python3 pypy pypy3 uv"),
    grammar="tree_sitter_python:language",
    nodes=nodes("""
        function: function_definition  lambda: lambda  class: class_definition  block: block
        if: if_statement  loop: for_statement while_statement  call: call
        try: try_statement  catch: except_clause  throw: raise_statement  return: return_statement
        import: import_statement import_from_statement  assignment: assignment
        comment: comment  string: string  identifier: identifier
    """),
    queries=queries("python"),
    read_import=reader("python"),
    private=r"^(?:async )?(?:def|class) _(?!_\w+__\b)",
    test_name="test",
    resolver=resolver("python"),
    line_comment="#",
)

JAVASCRIPT = Language(
    name="javascript",
    display="JavaScript",
    extensions=words(".js .jsx .mjs .cjs .gs"),
    interpreters=words("node nodejs bun zx"),
    grammar="tree_sitter_javascript:language",
    nodes=nodes("""
        function: function_declaration generator_function_declaration method_definition
        lambda: arrow_function function_expression  class: class_declaration class
        block: statement_block  if: if_statement  call: call_expression new_expression
        loop: for_statement for_in_statement while_statement do_statement
        try: try_statement  catch: catch_clause  throw: throw_statement  return: return_statement
        import: import_statement  assignment: assignment_expression variable_declarator
        comment: comment  string: string template_string
        identifier: identifier property_identifier shorthand_property_identifier
    """),
    queries=queries("javascript", "javascript-fields"),
    read_import=reader("javascript"),
    private=r"^(?:(?:async )?function|(?:abstract )?class|const|let|var|interface|type|enum)[ *]"
    r"|^(?:private |protected |(?:\w+ )*#)",
    resolver=resolver("javascript"),
)

TYPESCRIPT = replace(
    JAVASCRIPT,
    name="typescript",
    display="TypeScript",
    extensions=words(".ts .mts .cts"),
    interpreters=words("deno ts-node tsx"),
    grammar="tree_sitter_typescript:language_typescript",
    nodes={
        **JAVASCRIPT.nodes,
        "class": (*JAVASCRIPT.nodes["class"], "abstract_class_declaration"),
    },
    queries=queries("javascript", "typescript"),
)

TSX = replace(
    TYPESCRIPT,
    name="tsx",
    extensions=(".tsx",),
    interpreters=(),
    grammar="tree_sitter_typescript:language_tsx",
)

RUBY = Language(
    name="ruby",
    display="Ruby",
    extensions=words(".rb .rake .ru"),
    filenames=("Rakefile",),
    interpreters=("ruby",),
    grammar="tree_sitter_ruby:language",
    nodes=nodes("""
        function: method singleton_method  lambda: lambda do_block block  class: class module
        block: body_statement then do block_body  if: if unless if_modifier unless_modifier
        loop: for while until while_modifier until_modifier  call: call
        try: begin  catch: rescue  return: return  assignment: assignment
        comment: comment  string: string heredoc_body  identifier: identifier constant
    """),
    queries=queries("ruby"),
    read_import=reader("ruby"),
    private=r"^(?:private|protected) ",
    test_name="test_",
    resolver=resolver("ruby"),
)

PHP = Language(
    name="php",
    display="PHP",
    extensions=words(".php .phtml .php3 .php4 .php5"),
    claims={".inc": r"\A\s*<\?php"},
    interpreters=("php",),
    grammar="tree_sitter_php:language_php",
    nodes=nodes("""
        function: function_definition method_declaration  lambda: anonymous_function arrow_function
        class: class_declaration interface_declaration trait_declaration enum_declaration
        block: compound_statement  if: if_statement
        loop: for_statement foreach_statement while_statement do_statement
        call: function_call_expression member_call_expression nullsafe_member_call_expression
            scoped_call_expression object_creation_expression
        try: try_statement  catch: catch_clause  throw: throw_expression  return: return_statement
        import: namespace_use_declaration include_expression include_once_expression
            require_expression require_once_expression
        assignment: assignment_expression  comment: comment
        string: string encapsed_string heredoc nowdoc  identifier: name
    """),
    queries=queries("php"),
    read_import=reader("php"),
    private=r"^(?:\w+ )*(?:private|protected) ",
    test_marker=r"#\[(?:[\w\\]*\\)?Test\b",
    test_name="test",
    resolver=resolver("php"),
)

LUA = Language(
    name="lua",
    display="Lua",
    extensions=(".lua",),
    interpreters=words("lua luajit"),
    grammar="tree_sitter_lua:language",
    nodes=nodes("""
        function: function_declaration  lambda: function_definition  block: block
        if: if_statement  loop: for_statement while_statement repeat_statement
        call: function_call  return: return_statement  assignment: assignment_statement
        comment: comment  string: string  identifier: identifier
    """),
    queries=queries("lua"),
    read_import=reader("lua"),
    private="^local ",
    test_name="[Tt]est",
    resolver=resolver("lua"),
)

SHELL = Language(
    name="shell",
    display="Shell",
    extensions=words(".sh .bash .zsh .ksh .command"),
    filenames=words("""
        .bashrc .bash_profile .bash_aliases .zshrc .zprofile .zshenv bashrc zshrc PKGBUILD
    """),
    interpreters=words("sh bash zsh dash ksh ash"),
    grammar="tree_sitter_bash:language",
    nodes=nodes("""
        function: function_definition  block: compound_statement do_group  if: if_statement
        loop: for_statement c_style_for_statement while_statement  call: command
        assignment: variable_assignment  comment: comment  string: string raw_string heredoc_body
        identifier: variable_name
    """),
    queries=queries("shell"),
    read_import=reader("shell"),
    private="^(?:function )?_",
    test_name="test",
    resolver=resolver("shell"),
)

LANGUAGES = (PYTHON, JAVASCRIPT, TYPESCRIPT, TSX, RUBY, PHP, LUA, SHELL)
