(fun_decl . clause: (function_clause name: (_) @name)) @function

[(cr_clause) (if_clause)] @branch
[(case_expr) (if_expr)] @nest

(pp_include file: (string) @module) @import
