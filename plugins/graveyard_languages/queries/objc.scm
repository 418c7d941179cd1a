(function_definition declarator: (function_declarator declarator: (_) @name)) @function
(method_definition
  selector: [(identifier) @name (keyword_selector . (keyword_declarator keyword: (_) @name))]) @function
(class_implementation) @class

["case" (conditional_expression) "&&" "||"] @branch
(switch_statement) @nest
"else" @else

(preproc_import path: (_) @module) @import
(preproc_include path: (_) @module) @import
