; `_` stands for `member_expression` and `arguments` where it can, as named parents compile slowly.

[(function_declaration) (generator_function_declaration) (method_definition)] @function
(class_declaration) @class
(variable_declarator name: (identifier) @name value: (class) @value) @class
(export_statement "default" @name value: (class !name) @value) @class

; Functions that get their name from where they are put.
(variable_declarator
  name: (identifier) @name
  value: [(arrow_function) (function_expression)] @value) @function
(assignment_expression
  left: [(identifier) @name (_ property: (_) @name)]
  right: [(arrow_function) (function_expression)] @value) @function
(pair
  key: (property_identifier) @name
  value: [(arrow_function body: (statement_block) @body) (function_expression) @value]) @function
(export_statement
  "default" @name
  value: [(arrow_function) (function_expression)] @value) @function

; Components and handlers behind a wrapper that returns a function.
(variable_declarator
  name: (identifier) @name
  value: (call_expression
    function: [(identifier) @_wrapper (_ property: (_) @_wrapper)]
    arguments: (_ . [(arrow_function) (function_expression)] @value))
  (#any-of? @_wrapper "memo" "forwardRef" "useCallback" "observer" "debounce" "throttle" "cache" "asyncHandler")) @function

; A route's handler is named after its path.
(call_expression
  function: (_ property: (_) @_verb)
  arguments: (_
    . (string) @name
    [(arrow_function) (function_expression)] @value)
  (#any-of? @_verb "get" "post" "put" "patch" "delete" "all")
  (#match? @name "^./")) @function

(call_expression
  function: [
    (identifier) @_callee
    (_ object: (identifier) @_callee property: (_) @_variant)
    (call_expression function: (member_expression object: (identifier) @_callee))]
  arguments: (_
    . [(string) (template_string)] @name
    [(arrow_function) (function_expression)] @value)
  (#any-of? @_callee "it" "test" "Deno")
  (#any-of? @_variant "only" "skip" "concurrent" "serial" "fails" "test")) @test

(export_specifier name: (identifier) @exported)
(export_statement value: (identifier) @exported)
(assignment_expression
  left: (member_expression) @_target
  right: [
    (identifier) @exported
    (object [(shorthand_property_identifier) @exported (pair value: (identifier) @exported)])]
  (#match? @_target "^(module\\.)?exports\\b"))
(decorator) @decorator

[(switch_case) (ternary_expression) "&&" "||" "??"] @branch
(switch_statement) @nest
"else" @else

(import_statement) @import
(export_statement source: (_)) @import
(call_expression function: (import)) @import
(call_expression
  function: [(identifier) @_loader (member_expression object: (identifier) @_loader)]
  arguments: (_ . [(string) (template_string)])
  (#eq? @_loader "require")) @import
(new_expression
  constructor: (identifier) @_class
  arguments: (_ . (string) @module . (member_expression object: (meta_property)))
  (#eq? @_class "URL")) @import @optional
(new_expression
  constructor: (identifier) @_class
  arguments: (_ . (string) @module)
  (#any-of? @_class "Worker" "SharedWorker")) @import @optional
