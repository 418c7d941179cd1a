(function_declaration (function_body)? @body) @function
(secondary_constructor "constructor" @name (block)? @body) @function
(class_declaration [(class_body) (enum_class_body)]? @body) @class
(object_declaration) @class
(annotation) @decorator

[(when_entry) "&&" "||" "?:"] @branch
(when_expression) @nest
"else" @else

(package_header (qualified_identifier) @namespace)
(import) @import
