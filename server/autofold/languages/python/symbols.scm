((class_definition name: (_) @name superclasses: (argument_list (_) @_base .)) @enum (#match? @_base "(Enum|Flag)$"))
(class_definition name: (_) @name) @class
((class_definition superclasses: (argument_list [(identifier) (attribute) (subscript)] @extends))
  (#not-match? @extends "^(enum\\.)?Enum$"))
(function_definition name: (_) @name) @function
(type_alias_statement left: (_) @name) @type

((class_definition
  superclasses: (argument_list (_) @_base .)
  body: (block (expression_statement (assignment left: (identifier) @name right: (_) @value) @constant)))
  (#match? @_base "(Enum|Flag)$"))
(module (expression_statement (assignment left: (identifier) @name right: (_)? @value) @variable))
(class_definition body: (block (expression_statement (assignment left: (identifier) @name right: (_)? @value) @field)))
