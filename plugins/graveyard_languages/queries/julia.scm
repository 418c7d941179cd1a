[(function_definition) (short_function_definition) (macro_definition)] @function
(struct_definition) @class

[(elseif_clause) (ternary_expression)] @branch

(import_statement [(identifier) @module (selected_import . (identifier) @module)]) @import
