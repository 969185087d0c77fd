(assignment left: [(identifier) (pattern_list) (tuple_pattern)] @target right: (_) @value) @local
(assignment left: [(attribute) (subscript)] @target right: (_) @value) @assignment
(augmented_assignment left: (_) @target right: (_) @value) @assignment
[(expression_statement) (delete_statement) (with_item)] @step
[(import_statement) (import_from_statement)] @routine
(assert_statement) @assertion

(return_statement (_)? @value) @return
(raise_statement . (_)? @value) @throw
(break_statement) @break
(continue_statement) @continue

[(if_statement condition: (_) @subject consequence: (_) @body) (elif_clause condition: (_) @subject consequence: (_) @body)] @if
[(try_statement (else_clause) @else) (for_statement alternative: (_) @else) (while_statement alternative: (_) @else)]
(case_clause . (case_pattern) @subject) @case
(except_clause value: [(as_pattern . (_) @subject) (identifier) @subject (attribute) @subject (tuple) @subject]) @catch
(except_clause) @catch
(for_statement right: (_) @subject) @for
(while_statement condition: (_) @subject) @while

[(function_definition name: (_) @name) (class_definition name: (_) @name)] @function
