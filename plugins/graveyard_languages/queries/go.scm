(function_declaration) @function
(method_declaration
  receiver: (parameter_list (parameter_declaration type: [
    (type_identifier) @parent
    (generic_type type: (_) @parent)
    (pointer_type [(type_identifier) @parent (generic_type type: (_) @parent)])]))) @function
(type_spec type: [(struct_type) (interface_type)]) @class

[(expression_case) (type_case) (communication_case) "&&" "||"] @branch
[(expression_switch_statement) (type_switch_statement) (select_statement)] @nest
"else" @else

(package_clause (package_identifier) @namespace)
(import_spec path: (_) @module) @import
