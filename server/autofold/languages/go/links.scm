(package_clause (package_identifier) @package)
(import_spec name: (dot) path: (_) @subject) @import.all
(import_spec name: (package_identifier)? @target path: (_) @subject) @import
; `var _ Interface = (*Type)(nil)`
((var_spec name: (_) @_blank type: (_) @target value: (_) @name) @conformance (#eq? @_blank "_"))
