(comment) @comment
(expression_statement . (string) @comment .)
(string) @string
[(import_statement) (import_from_statement) (future_import_statement)] @import
(decorated_definition definition: (_) @wrapped) @wrapper

(class_definition name: (_) @name ":" @opener body: (_) @body) @class
(function_definition name: (_) @name ":" @opener body: (_) @body) @method

(for_statement ":" @opener body: (_) @body) @loop
(while_statement ":" @opener body: (_) @body) @loop
(if_statement ":" @opener consequence: (_) @body) @if
(elif_clause ":" @opener consequence: (_) @body) @if
(else_clause ":" @opener body: (_) @body) @else
(try_statement ":" @opener body: (_) @body) @try
(except_clause ":" @opener (block) @body) @catch
(finally_clause ":" @opener (block) @body) @finally
(match_statement ":" @opener body: (_) @body) @switch
(case_clause ":" @opener consequence: (_) @body) @case
(with_statement ":" @opener body: (_) @body) @block

[(list) (tuple) (set)] @array
(dictionary) @object
(call arguments: (_) @arguments)
[(parenthesized_expression) (generator_expression) (list_comprehension) (set_comprehension) (dictionary_comprehension)] @arguments
