(import_statement (import_clause (identifier) @target @import.default) source: (_) @subject)
(import_statement (import_clause (namespace_import (identifier) @target) @import) source: (_) @subject)
(import_statement
  (import_clause (named_imports (import_specifier name: (_) @name alias: (_)? @target) @import))
  source: (_) @subject)
(import_statement . source: (_) @subject) @import
(export_statement (export_clause (export_specifier name: (_) @name alias: (_)? @target) @import) source: (_) @subject)
(export_statement (namespace_export (_) @target) @import source: (_) @subject)
(export_statement "*" source: (_) @subject) @import.all

(export_statement (export_clause (export_specifier name: (_) @name alias: (_)? @target) @export))
(export_statement "default" value: (identifier) @name @export.default)
(export_statement "default" declaration: (_ name: (_) @name @export.default))

; CommonJS
((variable_declarator
  name: (identifier) @target
  value: (call_expression function: (identifier) @_loader arguments: (arguments . (string) @subject)) @import)
  (#eq? @_loader "require"))
((variable_declarator
  name: (object_pattern [
    (shorthand_property_identifier_pattern) @name
    (pair_pattern key: (_) @name value: (identifier) @target)
  ] @import)
  value: (call_expression function: (identifier) @_loader arguments: (arguments . (string) @subject)))
  (#eq? @_loader "require"))
((variable_declarator
  name: (identifier) @target
  value: (member_expression
    object: (call_expression function: (identifier) @_loader arguments: (arguments . (string) @subject)) @import
    property: (_) @name))
  (#eq? @_loader "require"))
((assignment_expression
  left: (member_expression) @_exports
  right: (call_expression function: (identifier) @_loader arguments: (arguments . (string) @subject)) @import.all)
  (#eq? @_exports "module.exports") (#eq? @_loader "require"))
((assignment_expression
  left: (member_expression object: (_) @_exports property: (_) @target)
  right: (call_expression function: (identifier) @_loader arguments: (arguments . (string) @subject)) @import)
  (#any-of? @_exports "exports" "module.exports") (#eq? @_loader "require"))
((call_expression function: [(identifier) (import)] @_loader arguments: (arguments . (string) @subject)) @import
  (#any-of? @_loader "require" "import"))

((assignment_expression left: (member_expression) @_exports right: (identifier) @name @export.default)
  (#eq? @_exports "module.exports"))
((assignment_expression
  left: (member_expression) @_exports
  right: (object [(shorthand_property_identifier) @name (pair key: (_) @target value: (identifier) @name)] @export))
  (#eq? @_exports "module.exports"))
((assignment_expression left: (member_expression object: (_) @_exports property: (_) @target) right: (identifier) @name @export)
  (#any-of? @_exports "exports" "module.exports"))
