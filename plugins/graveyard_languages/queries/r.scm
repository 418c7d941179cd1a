(left_assignment name: (identifier) @name value: (function_definition)) @function
(equals_assignment name: (identifier) @name value: (function_definition)) @function
(call
  function: (identifier) @_callee
  arguments: (arguments . (string) @name)
  (#eq? @_callee "test_that")) @test

["&&" "||"] @branch
"else" @else

(call
  function: (identifier) @_loader
  arguments: (arguments . [(identifier) (string)] @module)
  (#any-of? @_loader "library" "require" "source")) @import
