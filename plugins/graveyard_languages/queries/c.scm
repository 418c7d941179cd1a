(function_definition declarator: [
  (function_declarator declarator: (_) @name)
  (pointer_declarator declarator: [
    (function_declarator declarator: (_) @name)
    (pointer_declarator declarator: (function_declarator declarator: (_) @name))])]) @function
[(struct_specifier body: (_)) (union_specifier body: (_)) (enum_specifier body: (_))] @class
(type_definition type: (struct_specifier !name body: (_)) declarator: (type_identifier) @name) @class

["case" (conditional_expression)] @branch
(binary_expression operator: ["&&" "||"] @branch)
(switch_statement) @nest
"else" @else

(preproc_include path: [(string_literal) (system_lib_string)] @module) @import
; An `#ifndef` that opens with anything but an include is taken for a header's guard.
[(preproc_if) (preproc_else) (preproc_ifdef "#ifdef") (preproc_ifdef name: (_) . (preproc_include))] @optional
