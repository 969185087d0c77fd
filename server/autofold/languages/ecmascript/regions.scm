[(comment) (hash_bang_line)] @comment
[(string) (template_string) (regex)] @string
(import_statement) @import
(export_statement declaration: (_) @wrapped) @wrapper
(export_statement value: (_) @wrapped) @wrapper
(lexical_declaration . (variable_declarator) @wrapped) @wrapper
(variable_declaration . (variable_declarator) @wrapped) @wrapper

(class_declaration name: (_) @name body: (_) @body) @class
(class body: (_) @body) @class
; A suite only groups its tests.
((call_expression
  function: [(identifier) @_suite (member_expression object: (identifier) @_suite)]
  arguments: (arguments (_ body: (statement_block) @body))) @namespace
  (#any-of? @_suite "describe" "suite" "context"))

(function_declaration name: (_) @name body: (_) @body) @method
(generator_function_declaration name: (_) @name body: (_) @body) @method
(method_definition name: (_) @name body: (_) @body) @method
(variable_declarator name: (identifier) @name value: (_ body: (statement_block) @body)) @method
(assignment_expression left: (member_expression property: (_) @name) right: (_ body: (statement_block) @body)) @method
(pair key: (_) @name value: (_ body: (statement_block) @body)) @method
(class_static_block body: (_) @body) @initializer
(arrow_function body: (statement_block) @body) @lambda
(function_expression body: (_) @body) @lambda
(generator_function body: (_) @body) @lambda

(for_statement body: (statement_block) @body) @loop
(for_in_statement body: (statement_block) @body) @loop
(while_statement body: (statement_block) @body) @loop
(do_statement body: (statement_block) @body) @loop
(if_statement consequence: (statement_block) @body) @if
(else_clause (statement_block) @else)
(try_statement body: (_) @body) @try
(catch_clause body: (_) @body) @catch
(finally_clause body: (_) @body) @finally
(switch_statement body: (_) @body) @switch
[(switch_case ":" @opener) (switch_default ":" @opener)] @case
(statement_block) @block

[(array) (export_clause)] @array
(object) @object
; Found even when not asked for, since the arguments around a function must not hide it.
(formal_parameters) @signature
(arguments) @arguments
