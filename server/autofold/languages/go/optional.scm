(field_declaration) @fields
(parameter_list) @signature
