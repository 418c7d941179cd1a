; This grammar puts a function's body beside its signature.
((function_signature) @function . (function_body) @body)
((method_signature [
   (function_signature name: (_) @name)
   (getter_signature name: (_) @name)
   (setter_signature name: (_) @name)
   (constructor_signature (identifier) @name . (formal_parameter_list))
   (factory_constructor_signature (identifier) @name . (formal_parameter_list))]) @function
 . (function_body) @body)
[(class_definition) (enum_declaration)] @class
(mixin_declaration (identifier) @name) @class
(extension_declaration class: (type_identifier) @name) @scope
(annotation) @decorator
(expression_statement
  . (identifier) @_callee
  . (selector (argument_part (arguments . (argument (string_literal) @name))))
  (#any-of? @_callee "test" "testWidgets")) @test

[(switch_statement_case) (switch_expression_case) (conditional_expression) (if_element) (for_element) (logical_and_operator) (logical_or_operator) "??"] @branch
(switch_statement) @nest
"else" @else

(configurable_uri (uri) @module) @import
(configuration_uri (uri) @module) @import @optional
(part_directive (uri) @module) @import
