(function_definition) @function
[(class_definition) (object_definition) (trait_definition)] @class
(annotation) @decorator
(call_expression
  function: (call_expression function: (identifier) @_callee arguments: (arguments . (string) @name))
  (#eq? @_callee "test")) @test

(case_clause) @branch
(match_expression) @nest
"else" @else

(package_clause name: (_) @namespace)
(import_declaration) @import
