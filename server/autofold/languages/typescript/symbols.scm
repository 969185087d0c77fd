[(internal_module name: (_) @name) (module name: (_) @name)] @namespace
(abstract_class_declaration name: (_) @name) @class
(interface_declaration name: (_) @name) @interface
(enum_declaration name: (_) @name) @enum
(type_alias_declaration name: (_) @name value: (_) @value @body) @type
[(extends_clause value: (_) @extends) (extends_type_clause type: (_) @extends)]
(implements_clause (_) @implements)

[(function_signature name: (_) @name) (method_signature name: (_) @name) (abstract_method_signature name: (_) @name)] @function
(public_field_definition name: (_) @name value: [(arrow_function) (function_expression)] @definition) @function

(public_field_definition name: (_) @name value: (_)? @value) @field
(property_signature name: (_) @name) @field
[(enum_body name: (_) @name @constant) (enum_assignment name: (_) @name value: (_) @value) @constant]
