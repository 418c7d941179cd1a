(function_declaration) @function
(assignment_statement
  (variable_list . name: [(identifier) (dot_index_expression)] @name)
  (expression_list . value: (function_definition))) @function
(field name: (identifier) @name value: (function_definition)) @function
(function_call
  name: (identifier) @_callee
  arguments: (arguments . (string) @name . (function_definition))
  (#any-of? @_callee "it" "test")) @test

[(elseif_statement) "and" "or"] @branch

(function_call
  name: (identifier) @_loader
  (#any-of? @_loader "require" "pcall" "dofile" "loadfile")) @import
