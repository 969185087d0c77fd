((call_expression function: (identifier) @_name arguments: (_ . (_) @value)) @throw (#eq? @_name "panic"))
(defer_statement (call_expression function: [(identifier) (selector_expression)] @name) @body) @effect.defers
(call_expression function: [(identifier) @name (selector_expression field: (_) @name)]) @call
(composite_literal type: [(type_identifier) (qualified_type) (generic_type)] @name) @creation
(short_var_declaration left: (_) @target) @local
(range_clause left: (_) @target) @local
(var_spec name: (identifier) @target) @local
(assignment_statement left: (_) @target) @assignment
[(inc_statement (_) @target) (dec_statement (_) @target)] @assignment
(send_statement channel: (_) @name) @effect.sends_to

(return_statement (_)? @value) @return
(break_statement (label_name)? @value) @break
(continue_statement (label_name)? @value) @continue
(goto_statement (_) @value) @goto

((if_statement
  condition: (binary_expression left: (identifier) @_error operator: "!=" right: (nil))
  consequence: (block (statement_list . (return_statement) @error_guard .)))
  (#eq? @_error "err"))
(if_statement condition: (_) @subject consequence: (_) @body) @if
(for_statement [(range_clause right: (_) @subject) (for_clause condition: (_) @subject)] body: (_) @body) @for
(for_statement . [(binary_expression) (call_expression) (identifier) (unary_expression)] @subject) @while
(for_statement) @for
[(expression_switch_statement value: (_)? @subject) (type_switch_statement value: (_) @subject) (select_statement)] @switch

(func_literal) @function
