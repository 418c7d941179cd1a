(value_declaration (function_declaration_left . (lower_case_identifier) @name) body: (_) @body) @function
[(type_declaration) (type_alias_declaration)] @class

(case_of_branch) @branch
(case_of_expr) @nest

(import_clause moduleName: (_) @module) @import
