[(field_declaration) (constant_declaration)] @fields
(formal_parameters) @signature
