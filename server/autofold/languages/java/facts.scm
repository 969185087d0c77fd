(method_invocation name: (_) @name) @call
(explicit_constructor_invocation constructor: (_) @name) @call
((object_creation_expression type: (type_identifier) @_type) @text_builder (#any-of? @_type "StringBuilder" "StringBuffer"))
(object_creation_expression type: (_) @name) @creation
(variable_declarator name: (_) @target) @local
(resource name: (_) @target) @local
(assignment_expression left: (_) @target) @assignment
(update_expression (_) @target) @assignment
(yield_statement (_) @value) @effect.yields
(assert_statement) @assertion

(return_statement (_)? @value) @return
(throw_statement (_) @value) @throw
(break_statement (identifier)? @value) @break
(continue_statement (identifier)? @value) @continue

(if_statement condition: (_ (_) @subject) consequence: (_) @body) @if
(enhanced_for_statement value: (_) @subject) @for
(for_statement condition: (_)? @subject body: (_) @body) @for
(while_statement condition: (_ (_) @subject)) @while
(do_statement) @while
(switch_expression condition: (_ (_) @subject)) @switch
(catch_clause (catch_formal_parameter (catch_type) @subject)) @catch

(lambda_expression) @function
(class_body) @declaration
