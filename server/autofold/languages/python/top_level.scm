[(expression_statement (call)) (for_statement) (while_statement) (with_statement)] @step
