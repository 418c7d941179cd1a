[(method) (singleton_method)] @function
[(class) (module)] @class
(call
  method: (identifier) @_callee
  arguments: (argument_list . (string) @name)
  block: (_) @body
  (#any-of? @_callee "it" "test" "specify" "scenario")) @test

(_ (identifier) @private . [(method) (call) (comment)] (#any-of? @private "private" "protected"))
(_ (identifier) @public . [(method) (call) (comment)] (#eq? @public "public"))

[(elsif) (when) (in_clause) (conditional) (rescue_modifier) "&&" "||" "and" "or"] @branch
[(case) (case_match)] @nest

(call
  !receiver
  method: (identifier) @_loader
  (#any-of? @_loader "require" "require_relative" "load" "autoload")) @import
