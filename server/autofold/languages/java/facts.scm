(variable_declarator name: (_) @target value: (_)? @value) @local
(resource name: (_) @target value: (_) @value) @local
(expression_statement (assignment_expression left: (_) @target right: (_) @value) @assignment)
(expression_statement (update_expression (_) @target) @assignment)
[(expression_statement) (explicit_constructor_invocation) (yield_statement)] @step
(assert_statement) @routine

(return_statement (_)? @value) @return
(throw_statement (_) @value) @throw
(break_statement (identifier)? @value) @break
(continue_statement (identifier)? @value) @continue

(if_statement condition: (_ (_) @subject) consequence: (_) @body) @if
[(switch_block_statement_group . (switch_label (_)? @subject)) (switch_rule . (switch_label (_)? @subject))] @case
(catch_clause (catch_formal_parameter (catch_type) @subject)) @catch
(enhanced_for_statement value: (_) @subject) @for
(for_statement) @for
(while_statement condition: (_ (_) @subject)) @while
(do_statement) @while
(switch_expression) @switch

(lambda_expression body: (block) @callback)
; The one method of an anonymous class is a callback too.
(class_body . (method_declaration body: (_) @callback) .)
(class_declaration) @declaration
