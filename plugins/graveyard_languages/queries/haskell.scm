(function) @function
[(adt) (newtype)] @class

[(alt) (guard_equation)] @branch
(exp_case) @nest
"else" @else

(import . [(module) (qualified_module)] @module) @import
