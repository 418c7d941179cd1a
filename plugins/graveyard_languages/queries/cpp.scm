(function_definition
  declarator: (reference_declarator (function_declarator declarator: (_) @name))) @function
(class_specifier body: (_)) @class

; GoogleTest's macros parse as functions, and Catch2's as a call with a block after it.
(function_definition
  declarator: (function_declarator
    declarator: (identifier) @_macro
    parameters: (parameter_list (parameter_declaration) @name .))
  (#any-of? @_macro "TEST" "TEST_F" "TEST_P" "TYPED_TEST" "BOOST_AUTO_TEST_CASE")) @test
((expression_statement
   (call_expression function: (identifier) @_macro arguments: (argument_list . (string_literal) @name))) @test
 . (compound_statement) @body
 (#any-of? @_macro "TEST_CASE" "SCENARIO"))

(class_specifier "class" @private body: (_))
(field_declaration_list (access_specifier ["private" "protected"] @private))
(field_declaration_list (access_specifier "public" @public))
