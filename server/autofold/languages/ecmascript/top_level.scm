([
  (lexical_declaration (variable_declarator value: [(call_expression) (member_expression)] @_loaded))
  (variable_declaration (variable_declarator value: [(call_expression) (member_expression)] @_loaded))
] @import
  (#match? @_loaded "^require\\([^()]*\\)[\\w.]*(\\(.*\\))?$"))
[(expression_statement [(call_expression) (await_expression)]) (for_statement) (for_in_statement) (while_statement)] @step

; A function that wraps a whole script only groups what is in it.
(expression_statement [
  (call_expression function: (parenthesized_expression (_ body: (statement_block) @body)))
  (_ (call_expression function: (function_expression body: (_) @body)))
]) @namespace
; An exported object of functions stands in for a class.
(export_statement value: (object [(method_definition) (pair value: (function_expression))]) @body) @namespace
