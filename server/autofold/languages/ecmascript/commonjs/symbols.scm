((assignment_expression
  left: (member_expression
    object: (member_expression object: (identifier) @receiver property: (_) @_prototype)
    property: (_) @name)
  right: [(arrow_function) (function_expression)] @definition) @method
  (#eq? @_prototype "prototype"))
((assignment_expression left: (member_expression) @_target right: [
  (identifier) @export
  (object [(shorthand_property_identifier) @export (method_definition name: (_) @export) (pair key: (_) @export)])
]) (#match? @_target "^(module\\.)?exports\\b|\\.prototype$"))
