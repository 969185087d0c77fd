[(line_comment) (block_comment)] @comment
[(string_literal) (character_literal)] @string
(import_declaration) @import

(class_declaration name: (_) @name body: (_) @body) @class
(interface_declaration name: (_) @name body: (_) @body) @class
(enum_declaration name: (_) @name body: (_) @body) @class
(record_declaration name: (_) @name body: (_) @body) @class
(annotation_type_declaration name: (_) @name body: (_) @body) @class
(module_declaration name: (_) @name body: (_) @body) @class
(enum_constant name: (_) @name body: (_) @body) @anonymous
(object_creation_expression arguments: (_) . (class_body) @body) @anonymous

(method_declaration name: (_) @name body: (_) @body) @method
(constructor_declaration name: (_) @name body: (_) @body) @constructor
(compact_constructor_declaration name: (_) @name body: (_) @body) @constructor
(static_initializer (block) @body) @initializer
(lambda_expression body: (block) @body) @lambda

(for_statement) @loop
(enhanced_for_statement body: (block) @body) @loop
(while_statement body: (block) @body) @loop
(do_statement body: (block) @body) @loop
(if_statement consequence: (block) @body) @if
(if_statement alternative: (block) @else)
(try_statement body: (_) @body) @try
(try_with_resources_statement body: (_) @body) @try
(catch_clause body: (_) @body) @catch
(finally_clause (block) @body) @finally
(switch_expression body: (_) @body) @switch
(switch_block_statement_group ":" @opener) @case
(switch_rule (block) @body) @case
(synchronized_statement body: (_) @body) @block
(labeled_statement (block) @body) @block
(block) @block

[(array_initializer) (element_value_array_initializer)] @array
