; Every form in Elixir is a call.
(call
  target: (identifier) @_form
  (arguments . [
    (identifier) @name
    (call target: (identifier) @name)
    (binary_operator left: (call target: (identifier) @name))])
  (#any-of? @_form "def" "defp" "defmacro" "defmacrop")) @function
(call target: (identifier) @_form (arguments . (alias) @name) (#any-of? @_form "defmodule" "defprotocol")) @class
(call target: (identifier) @_form (arguments . (string) @name) (do_block) (#eq? @_form "test")) @test

(stab_clause) @branch
(call target: (identifier) @_form (#any-of? @_form "if" "unless" "for" "with")) @branch @nest
(call target: (identifier) @_form (#any-of? @_form "case" "cond")) @nest

(call
  target: (identifier) @_form
  (arguments . (alias) @module)
  (#any-of? @_form "alias" "import" "require" "use")) @import
