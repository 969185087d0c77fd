[(public_field_definition) (property_signature)] @fields
