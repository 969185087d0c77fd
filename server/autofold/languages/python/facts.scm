(call function: [(identifier) @name (attribute attribute: (_) @name)]) @call
(assignment left: [(identifier) (pattern_list) (tuple_pattern)] @target) @local
(assignment left: [(attribute) (subscript)] @target) @assignment
(augmented_assignment left: (_) @target) @assignment
(as_pattern alias: (_) @target) @local
(yield (_) @value) @effect.yields
(delete_statement (_) @value) @effect.deletes
[(import_statement name: (_) @name) (import_from_statement module_name: (_) @name)] @effect.imports
(assert_statement) @assertion

(return_statement (_)? @value) @return
(raise_statement . (_)? @value) @throw
(break_statement) @break
(continue_statement) @continue

(if_statement condition: (_) @subject consequence: (_) @body) @if
(for_statement right: (_) @subject) @for
(while_statement condition: (_) @subject) @while
(match_statement subject: (_) @subject) @switch
(except_clause value: [(as_pattern . (_) @subject) (identifier) @subject (attribute) @subject (tuple) @subject]) @catch
(except_clause) @catch

(lambda) @function
[(function_definition name: (_) @name body: (_) @body) (class_definition name: (_) @name body: (_) @body)] @effect.defines
(decorator) @declaration
