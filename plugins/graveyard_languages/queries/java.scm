[(method_declaration) (constructor_declaration) (compact_constructor_declaration)] @function
[(class_declaration) (interface_declaration) (enum_declaration) (record_declaration) (annotation_type_declaration)] @class
[(annotation) (marker_annotation)] @decorator

["case" (ternary_expression) "&&" "||"] @branch
(switch_expression) @nest
"else" @else

(package_declaration [(identifier) (scoped_identifier)] @namespace)
(import_declaration) @import
