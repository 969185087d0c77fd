(variable_declarator name: (identifier) @name value: (_ body: (statement_block))) @function
[(function_declaration name: (_) @name) (class_declaration name: (_) @name)] @function
(variable_declarator name: (_) @target value: (_)? @value) @local
(expression_statement [
  (assignment_expression left: (_) @target right: (_) @value)
  (augmented_assignment_expression left: (_) @target right: (_) @value)
  (update_expression argument: (_) @target)
] @assignment)
(expression_statement) @step

(return_statement (_)? @value) @return
(throw_statement (_) @value) @throw
(break_statement label: (_)? @value) @break
(continue_statement label: (_)? @value) @continue

(if_statement condition: (_ (_) @subject) consequence: (_) @body) @if
[(switch_case value: (_) @subject) (switch_default)] @case
(catch_clause) @catch
(for_in_statement right: (_) @subject) @for
(for_statement) @for
(while_statement condition: (_ (_) @subject)) @while
(do_statement) @while
(switch_statement) @switch

[(arrow_function body: (statement_block) @callback) (function_expression body: (_) @callback)]
; These run later, if at all.
[(method_definition) (class_body) (pair value: (_ body: (statement_block)))] @declaration
