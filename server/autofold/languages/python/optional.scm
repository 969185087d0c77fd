(class_definition body: (block (expression_statement (assignment)) @fields))
(parameters) @signature
