(function_item) @function
[(struct_item) (enum_item) (union_item) (trait_item)] @class
(impl_item type: [
  (type_identifier) @name
  (primitive_type) @name
  (scoped_type_identifier name: (_) @name)
  (generic_type type: (_) @name)
  (reference_type type: (_) @name)]) @scope
(impl_item "for" @public)
(trait_item "trait" @public)
(mod_item body: (_)) @group
(attribute_item) @decorator

(match_arm) @branch
(binary_expression operator: ["&&" "||"] @branch)
(match_expression) @nest
"else" @else

[(use_declaration) (extern_crate_declaration) (mod_item !body)] @import
(macro_invocation
  macro: (identifier) @_macro
  (#any-of? @_macro "include" "include_str" "include_bytes")) @import
