; A wrapper that is called with a `this`, and the factory that is handed to a UMD wrapper or to `define`.
(expression_statement (call_expression
  function: (member_expression object: (parenthesized_expression (function_expression body: (_) @body))))) @namespace
(expression_statement [
  (call_expression function: (parenthesized_expression) arguments: (arguments (_ body: (statement_block) @body) .))
  (call_expression function: (parenthesized_expression) arguments: (arguments (_ (function_expression body: (_) @body)) .))
  (_ (call_expression function: (function_expression) arguments: (arguments (_ body: (statement_block) @body) .)))
  (_ (call_expression function: (function_expression) arguments: (arguments (_ (function_expression body: (_) @body)) .)))
]) @namespace
((expression_statement
  (call_expression function: (identifier) @_loader arguments: (arguments (_ body: (statement_block) @body) .))) @namespace
  (#eq? @_loader "define"))

; An object of functions that is exported, or is a prototype, stands in for a class.
((expression_statement (assignment_expression
  left: (member_expression property: (_) @_target)
  right: (object [(method_definition) (pair value: (function_expression))]) @body)) @namespace
  (#any-of? @_target "exports" "prototype"))
