(field_definition
  property: (_) @name
  value: [(arrow_function) (function_expression)] @value) @function
