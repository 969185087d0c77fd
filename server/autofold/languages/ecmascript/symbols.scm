(class_declaration name: (_) @name) @class
(variable_declarator name: (identifier) @name value: (class) @definition) @class
((call_expression
  function: [(identifier) @_suite (member_expression object: (identifier) @_suite)]
  arguments: (arguments . (_) @name (_ body: (_)) @definition)) @suite
  (#any-of? @_suite "describe" "suite" "context"))
((call_expression
  function: [(identifier) @_test (member_expression object: (identifier) @_test)]
  arguments: (arguments . [(string) (template_string)] @name (_ body: (_)) @definition)) @test
  (#any-of? @_test "it" "test" "specify"))

[(function_declaration name: (_) @name) (generator_function_declaration name: (_) @name)] @function
(method_definition name: (_) @name) @function
(variable_declarator name: (identifier) @name value: [(arrow_function) (function_expression)] @definition) @function
(assignment_expression
  left: (member_expression property: (_) @name)
  right: [(arrow_function) (function_expression)] @definition) @function
(pair key: (_) @name value: [(arrow_function) (function_expression)] @definition) @function
(export_statement "default" @name value: [(arrow_function) (function_expression)] @definition) @function
; A component that is wrapped, as by `memo` or `forwardRef`.
(program (export_statement declaration: (_ (variable_declarator
  name: (identifier) @name
  value: (call_expression arguments: (arguments . [(arrow_function) (function_expression)] @definition))) @function)))

(program (export_statement declaration: (_ (variable_declarator name: (identifier) @name value: (_)? @value) @variable)))
((program (_ (variable_declarator name: (identifier) @name value: (_) @value) @variable))
  (#not-match? @value "^require\\("))

; Names that are exported away from their declarations.
(export_statement value: (identifier) @export)
(export_specifier name: (_) @export)
(export_statement value: (object [(shorthand_property_identifier) @export (method_definition name: (_) @export) (pair key: (_) @export)]))
