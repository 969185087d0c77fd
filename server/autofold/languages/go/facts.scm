((if_statement
  condition: (binary_expression left: (identifier) @_error operator: "!=" right: (nil))
  consequence: (block (statement_list . (return_statement) @error_guard .)))
  (#eq? @_error "err")
  (#match? @error_guard "[eE]rr"))
((expression_statement (call_expression function: (identifier) @_name arguments: (_ . (_) @value))) @throw
  (#eq? @_name "panic"))

(short_var_declaration left: (_ . (identifier) @name .) right: (_ . (func_literal) .)) @function
(short_var_declaration left: (_) @target right: (_) @value) @local
(var_spec name: (identifier) @target value: (_)? @value) @local
(assignment_statement left: (_) @target right: (_) @value) @assignment
[(inc_statement (_) @target) (dec_statement (_) @target)] @assignment
(defer_statement (call_expression function: (func_literal))) @step
((defer_statement) @routine (#match? @routine "Unlock\\(\\)$"))
(defer_statement) @aside
[(expression_statement) (send_statement) (go_statement)] @step

(return_statement (_)? @value) @return
(break_statement (label_name)? @value) @break
(continue_statement (label_name)? @value) @continue
(goto_statement (_) @value) @goto

(if_statement condition: (_) @subject consequence: (_) @body) @if
[(expression_case value: (_) @subject) (type_case type: (_) @subject) (communication_case communication: (_) @subject)] @case
(default_case) @case
(for_statement [(range_clause right: (_) @subject) (for_clause condition: (_) @subject)]) @for
(for_statement . [(binary_expression) (call_expression) (identifier) (unary_expression)] @subject) @while
(for_statement) @for
[(expression_switch_statement) (type_switch_statement) (select_statement)] @switch

(func_literal body: (_) @callback)
