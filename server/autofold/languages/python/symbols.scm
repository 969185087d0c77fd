(class_definition name: (_) @name) @class
(class_definition superclasses: (argument_list [(identifier) (attribute) (subscript)] @extends))
(function_definition name: (_) @name) @function
(type_alias_statement left: (_) @name) @type

(module (expression_statement (assignment left: (identifier) @name right: (_)? @value) @variable))
(class_definition body: (block (expression_statement (assignment left: (identifier) @name right: (_)? @value) @field)))
