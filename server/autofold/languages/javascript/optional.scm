(field_definition) @fields
