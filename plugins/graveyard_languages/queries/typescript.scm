[(abstract_class_declaration) (interface_declaration) (enum_declaration)] @class
(type_alias_declaration value: (object_type) @body) @class
(public_field_definition
  value: [(arrow_function) (function_expression)] @value) @function
