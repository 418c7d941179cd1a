[(function_definition) (method_declaration)] @function
[(class_declaration) (interface_declaration) (trait_declaration) (enum_declaration)] @class
(attribute_list) @decorator
(function_call_expression
  function: (name) @_callee
  arguments: (arguments
    . (argument [(string) (encapsed_string)] @name)
    . (argument (anonymous_function body: (_) @body)))
  (#any-of? @_callee "it" "test")) @test

[(else_if_clause) (case_statement) (match_conditional_expression) (conditional_expression) "&&" "||" "??"] @branch
(switch_statement) @nest
"else" @else

(namespace_definition name: (_) @namespace)
[(namespace_use_declaration) (include_expression) (include_once_expression) (require_expression) (require_once_expression)] @import
