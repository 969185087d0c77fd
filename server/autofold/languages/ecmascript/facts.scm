(variable_declarator name: (identifier) @name value: (_ body: (_) @body)) @effect.defines
[(function_declaration name: (_) @name body: (_) @body) (class_declaration name: (_) @name body: (_) @body)] @effect.defines
(call_expression function: [(identifier) @name (super) @name (member_expression property: (_) @name)]) @call
(new_expression constructor: (_) @name) @creation
(variable_declarator name: (_) @target) @local
(assignment_expression left: (_) @target) @assignment
(augmented_assignment_expression left: (_) @target) @assignment
(update_expression argument: (_) @target) @assignment
(yield_expression (_) @value) @effect.yields
(unary_expression operator: "delete" argument: (_) @value) @effect.deletes

(return_statement (_)? @value) @return
(throw_statement (_) @value) @throw
(break_statement label: (_)? @value) @break
(continue_statement label: (_)? @value) @continue

(if_statement condition: (_ (_) @subject) consequence: (_) @body) @if
(for_in_statement right: (_) @subject) @for
(for_statement condition: (_) @subject body: (_) @body) @for
(while_statement condition: (_ (_) @subject)) @while
(do_statement) @while
(switch_statement value: (_ (_) @subject)) @switch
(catch_clause) @catch

[(arrow_function) (function_expression) (generator_function)] @function
[(method_definition) (class_body)] @declaration
