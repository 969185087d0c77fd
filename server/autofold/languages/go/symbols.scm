(type_spec name: (_) @name type: (struct_type (field_declaration_list) @body)) @struct
(type_spec name: (_) @name type: (interface_type) @body) @interface
[(type_spec name: (_) @name type: (_) @value) (type_alias name: (_) @name type: (_) @value)] @type
(field_declaration !name type: (_) @extends)
(interface_type (type_elem . (_) @extends .))

(function_declaration name: (_) @name) @function
(method_declaration receiver: (parameter_list (parameter_declaration type: (_) @receiver)) name: (_) @name) @method
(method_elem name: (_) @name) @method

(field_declaration name: (_) @name) @field
(const_spec name: (identifier) @name value: (_)? @value) @constant
(var_spec name: (identifier) @name value: (_)? @value) @variable
