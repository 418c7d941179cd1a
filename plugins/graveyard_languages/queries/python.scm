(function_definition) @function
(class_definition) @class

[(elif_clause) (conditional_expression) (boolean_operator) (case_clause) (for_in_clause) (if_clause)] @branch
(match_statement) @nest

; A string that stands alone is a docstring.
(expression_statement . (string) @comment .)

[(import_statement) (import_from_statement)] @import
(if_statement
  condition: [(identifier) @_flag (attribute attribute: (identifier) @_flag)]
  consequence: (_) @type
  (#eq? @_flag "TYPE_CHECKING"))
(call
  function: [(identifier) @_callee (attribute attribute: (identifier) @_callee)]
  arguments: (argument_list . (string . (string_start) . (string_content) @module . (string_end)))
  (#any-of? @_callee "import_module" "__import__")) @import @lazy
