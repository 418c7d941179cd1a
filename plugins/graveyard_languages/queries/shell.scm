(function_definition) @function

[(elif_clause) (case_item) "&&" "||"] @branch
(case_statement) @nest

(command name: (command_name) @_command (#any-of? @_command "source" ".")) @import
; `[ -f x ] && . x` and `. x || true` both allow for a missing file.
(list) @optional
