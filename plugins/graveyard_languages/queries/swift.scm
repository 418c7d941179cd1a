[(function_declaration) (protocol_function_declaration)] @function
(init_declaration "init" @name) @function
; A computed property, such as a view's body, is a function in all but spelling.
(property_declaration computed_value: (_) @body) @function
(protocol_declaration) @class
(class_declaration declaration_kind: ["class" "struct" "enum" "actor"]) @class
(class_declaration declaration_kind: "extension") @scope
(attribute) @decorator

[(switch_entry) (ternary_expression) (conjunction_expression) (disjunction_expression) (nil_coalescing_expression)] @branch
(switch_statement) @nest
(else) @else

(import_declaration (identifier) @module) @import
