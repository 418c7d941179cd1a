(function_definition) @function

(elsif_clause) @branch

(use_no_statement (package_name) @module) @import
