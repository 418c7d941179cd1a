[(method_declaration) (constructor_declaration) (destructor_declaration) (local_function_statement)] @function
[(class_declaration) (struct_declaration) (interface_declaration) (enum_declaration) (record_declaration)] @class
(interface_declaration "interface" @public)
(attribute_list) @decorator

["case" (switch_expression_arm) (conditional_expression) "&&" "||" "??"] @branch
(switch_statement) @nest
"else" @else

(namespace_declaration name: (_) @namespace)
(file_scoped_namespace_declaration name: (_) @namespace)
(using_directive (_) @module .) @import
(preproc_if) @optional
